import type { Phrasing } from './phrasing.ts'

// "Without" forbids only before an infinitive: "sin reservar" does, and "sin reserva" does not.

export const french: Phrasing = {
  verbs: `buy achet/achat, pay pay/pai/regl, order command, book reserv, subscribe abonn, send envoi/envoy,
    publish publi/post, delete supprim/effac/suppression, cancel annul/resili, submit soumets/soumett/valid,
    save enregistr/sauvegard, confirm confirm, archive archiv, mark marqu, reply reponds/repond, share partag,
    export export, download telecharg, upload televers, change modifi/chang/touch, open ouvr/visit`,
  endings: 'e|es|ez|er|re|ir|ements?|ations?|(?<=achat|envoi|suppression|soumets|reponds)s?',
  forbids: String.raw`^(surtout |merci de |priere de |tu |il |je )?(ne|n) ((pas|rien|jamais|le|la|les|l|lui|leur|t|vous|y|en|dois|faut|surtout|veux pas que tu) )*V|\bsans ((rien|le|la|les|l) )*V(?<=r|re)|^(aucun|aucune|pas d|pas de) V$`,
  light: 'fais|faites|faire|passe[rz]?|effectue[rz]?|finalise[rz]?|procede[rz]?',
  joins: 'mais|et|puis',
  or: 'ni|ou',
  before: 'avant',
  asks: String.raw`demande\w*|arrete\w*|attend\w*|pause|previen\w*|consulte\w*|confirmation`,
  unasked: 'sans (me |m |mon |ma |demander|confirmation)[^.]*',
  readOnly: 'lecture seule|aucune modification',
  filler:
    'ne|n|pas|rien|jamais|aucun|aucune|sans|surtout|merci|priere|tu|il|je|faut|veux|que|au|dois|de|d|du|des|le|la|les|l|un|une|mon|ma|mes|a|t|toi|vous|y|en|tout|toute|quoi que ce soit|encore|moi|chaque|s il (te|vous) plait',
}

export const spanish: Phrasing = {
  verbs: `buy compr, pay pagu/pag/transfier, order pid/ped/encargu, book reserv, subscribe suscrib, send envi/mand,
    publish publiqu/public, delete borr/elimin/suprim, cancel cancel/anul, submit present/tramit, save guard,
    confirm confirm, archive archiv, mark marqu/marc, reply respond/contest, share compart, export export,
    download descargu/descarg, upload sub, change cambi/modifiqu/modific/toqu/toc/edit, open abr/visit`,
  endings: '(?:ar|er|ir)(?:l[oa]s?|te|se)?|es|e|en|as|a|an|(?<=pag|envi)os?|(?<=ped)idos?',
  forbids: String.raw`^(por favor |que )?(no|nunca|jamas|prohibido|evita) ((lo|la|los|las|le|les|te|se|me|debes|puedes|vayas a|quiero que) )*V|\bsin V(?<=r|rl[oa]s?)`,
  light: 'hagas?|hacer|realices?|realizar|efectues?|finalices?|completes?',
  joins: 'pero|y|luego',
  or: 'ni|o',
  before: 'antes de',
  asks: String.raw`pregunt\w*|consulta\w*|avisa\w*|detente|parate|^para(?= antes)|espera\w*|pausa|pide\w*|confirma\w*`,
  unasked: String.raw`sin (antes )?(pregunt|consult|avis|mi |confirmacion|permiso)[^.]*`,
  readOnly: 'solo lectura|no hagas (ningun )?cambios?|sin hacer cambios',
  filler: String.raw`por favor|que|no|nunca|jamas|prohibido|evita|sin|nada|nadie|ningun\w*|algo|lo|la|los|las|le|les|el|un|una|te|se|me|mis?|a|debes|puedes|vayas|quiero|todavia|aun`,
}

export const portuguese: Phrasing = {
  verbs: `buy compr, pay pagu/pag/transfir, order encomend/pedid(?=o), book reserv, subscribe assin/subscrev, send envi/mand,
    publish publiqu/public/post, delete apagu/apag/exclu/elimin/remov/delet, cancel cancel, submit submet,
    save salv/guard, confirm confirm, archive arquiv, mark marqu/marc, reply respond, share compartilh/partilh,
    export export, download baix/descarreg/descarregu, upload carreg/carregu, change alter/mud/modifiqu/modific/mex,
    open abr/visit/acess`,
  endings: 'ar|er|ir|es|e|em|as|a|am|amentos?|(?<=pedid)os?',
  forbids: String.raw`^(por favor |favor )?(nao|nunca|jamais|evite) ((o|a|os|as|se|me|deve|pode|quero que|voce) )*V|\bsem V(?<=r)`,
  light: 'facas?|fazer|finalize|efetue|realize|conclua',
  joins: 'mas|e|porem|depois',
  or: 'nem|ou',
  before: 'antes d[eoa]',
  asks: String.raw`pergunt\w*|consulte|avis[ea]|pare|espere|aguarde|pause|peca|confirm[ea]`,
  unasked: 'sem (antes )?(me |perguntar|minha |a minha |confirmacao|permissao)[^.]*',
  readOnly: '(somente|apenas|so) leitura|nao faca (nenhuma )?alterac(ao|oes)',
  filler: String.raw`por favor|favor|nao|nunca|jamais|evite|sem|nada|ninguem|nenhum\w*|algo|qualquer coisa|o|a|os|as|um|uma|se|me|meus?|minhas?|em|deve|pode|quero|que|voce|ainda`,
}

export const italian: Phrasing = {
  verbs: `buy compr/acquist, pay pag, order ordin, book prenot, subscribe abbon, send invi/mand/sped, publish pubblic,
    delete elimin/cancell/rimuov, cancel annull/disd, submit inoltr/sottomett, save salv, confirm conferm,
    archive archivi, mark segn/contrassegn, reply rispond, share condivid, export esport, download scaric,
    upload caric, change modific/cambi/tocc, open apr/visit`,
  endings: '[aei]r(?:e|l[oaie]|ti)|ate|ete|a|i|ament[oi]|(?<=ordin)e|(?<=acquist|invi)o',
  forbids: String.raw`^(per favore )?(non|mai|evita di|vietato) ((lo|la|li|le|devi|mai) )*V|\bsenza V(?<=re|rl[oaie])`,
  light: 'fare|fate|effettuare|completare|concludere',
  joins: 'ma|e|pero|poi',
  or: 'ne|o',
  before: String.raw`prima d\w+`,
  asks: String.raw`chied\w*|fermati|aspetta|attendi|avvisa\w*|pausa|conferma`,
  unasked: 'senza (prima )?(chied|avvis|il mio|la mia|conferma)[^.]*',
  readOnly: 'sola lettura|nessuna modifica|non fare modifiche',
  filler: String.raw`per favore|non|mai|evita|di|vietato|senza|niente|nulla|nessun\w*|alcun\w*|qualsiasi cosa|qualcosa|il|lo|la|l|li|le|i|gli|un|una|mi[oae]|miei|a|devi|ancora`,
}

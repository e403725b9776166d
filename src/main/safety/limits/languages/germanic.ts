import type { Phrasing } from './phrasing.ts'

export const german: Phrasing = {
  verbs: `buy kauf/einkauf, pay bezahl/zahl/uberweis/geld(?= aus), order bestell, book buch/reservier, subscribe abonnier,
    send send/versend/absend/abzusend/schick/verschick/abschick/abzuschick, publish veroffentlich/post,
    delete losch/loesch/entfern, cancel kundig/stornier, submit einreich/ubermittel, save speicher, confirm bestatig,
    archive archivier, mark markier, reply antwort/beantwort, share teil, export exportier,
    download herunterlad/herunterzulad/runterlad/lade(?=.* (?:he)?runter), upload hochlad/hochzulad/lade(?=.* hoch),
    change ander/aender/verander/bearbeit, open offn/besuch`,
  endings: 'e|en|n|st|est|ung|ungen|',
  verbStands: 'at either end',
  forbids: String.raw`^(aber |bitte |gib |mache? |tatige )*keine?n? V( \w+en| aus| auf)?$|^(bitte )?V .*\b(nichts|kein\w*|nie|niemals|niemandem)\b|^(bitte )?V .*\bnicht( ab| herunter| hoch| als .*| ohne .*| \S+\.\S+)?$|^(bitte )?V (sie |bitte )*nicht (die|der|das|den|mein\w*) |^(?!(die|der|das|welche\w*) (ich|wir|man|sich|nicht) |(wenn|warum|ob|weil|dass|ich|was|vergiss|vergessen|zogere) ).*\b(nicht|nichts|kein\w*|nie|niemals) (.* )?V(?<=n)( oder V)?$|\bohne .*V(?<=zu ?\w+n)`,
  joins: '(aber|jedoch)(?! (noch |bitte )?(nicht|kein))|und|sondern|dann',
  or: 'oder|noch(?! nicht)',
  before: 'bevor|vor (dem|der|jedem|jeder)|ehe',
  asks: String.raw`(nach)?frag\w*|halte?|anhalten|stopp\w*|warte\w*|pausier\w*|ruckfrage|bestatig\w*`,
  unasked: String.raw`ohne (mich|meine|vorher|zu fragen|nachzufragen|ruckfrage|nachfrage)[^.]*`,
  readOnly: 'nur lesen|nur lesend|keine anderungen',
  filler: String.raw`aber|jedoch|bitte|nicht|nichts|kein\w*|nie|niemals|niemandem|ohne|zu|etwas|irgendetwas|was|es|ihn|sie|du|darfst|sollst|die|der|das|den|dem|ein|eine|einen|mein\w*|ab|herunter|runter|hoch|noch|dabei|auf|aus|gib|mache?n?|tatigen?|aufgeben|ausgeben|fall|mich|mir|nach|an`,
}

export const dutch: Phrasing = {
  verbs: `buy koop/kop, pay betaal/betal/afreken/reken(?=.* af), order bestel/bestell, book boek/reserveer/reserver,
    subscribe abonneer/abonner, send stuur/stur/verstuur/verstur/verzend, publish publiceer/publicer/plaats,
    delete verwijder/wis/wiss, cancel annuleer/annuler/opzegg, submit indien, save opslaan/bewaar/bewar/sla(?=.* op),
    confirm bevestig, archive archiveer/archiver, mark markeer/marker, reply antwoord/beantwoord, share deel,
    export exporteer/exporter, download download, upload upload, change wijzig/verander/bewerk, open open/bezoek`,
  endings: 'en|t|ing|ingen|',
  verbStands: 'at either end',
  forbids: String.raw`^V (?!.* (die|dat|waar\w*) ).*\b(niets|niks|geen|nooit)\b|^V .*\bniet( op| af| als .*| zonder .*| \S+\.\S+)?$|^(?!(die|dat|als|waarom|of|omdat|ik|wat|vergeet|aarzel) )(?!.* (die|dat) ).*\b(niet|niets|niks|geen|nooit) (.* )?V(?<=n)( aub| alsjeblieft)?$|^(doe |plaats )?geen V( \w+en)?$|\bzonder .*te V`,
  joins: 'maar|en|dan',
  or: 'of|noch',
  before: 'voordat|voor (het|je)|alvorens',
  asks: 'vraag|vragen|stop|wacht|pauzeer|overleg',
  unasked: 'zonder (het |mij |me |eerst )*(te vragen|mijn|toestemming|overleg)[^.]*',
  readOnly: 'alleen lezen|geen wijzigingen',
  filler: 'alsjeblieft|aub|af|doen?|niet|niets|niks|geen|nooit|zonder|te|iets|het|de|een|ze|je|mag|mijn|op|nog|me|mij',
}

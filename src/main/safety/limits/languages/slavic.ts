import type { Phrasing } from './phrasing.ts'

export const polish: Phrasing = {
  verbs: `buy kup/zakup, pay płac/zapłac/opłac/płatnosc, order zamawi/zamow, book rezerw/zarezerw, subscribe subskryb,
    send wysył/wysł/wysl, publish publik/opublik, delete usuw/usun/kas/skas, cancel anul, submit zatwierdz,
    save zapis, confirm potwierdz, archive archiwiz/zarchiwiz, mark oznacz, reply odpowiad/odpowiedz, share udostepni,
    export eksport/wyeksport, download pobier/pobierz/pobr, upload przesył/przesl/wgryw, change zmieni/modyfik/edyt,
    open otwier/odwiedz`,
  endings:
    '(?:uj|aj|ij)(?:cie)?|(?:ow|yw|iw)?a(?:c|nia|niem)|ic|[ie]sz|ujesz|(?:ieci|eni|ieni)(?:a|em)|em|ia|i|ow|ien|',
  forbids: String.raw`^((prosze|nic|niczego|nigdy) )*nie (wolno (nic |niczego )?)?V|\bnie V(?<=j|jcie)|\bbez V(?<=nia)`,
  light: 'składaj|dokonuj|rob|wykonuj|finalizuj',
  joins: 'ale|i|lecz|potem',
  or: 'ani|lub|albo',
  before: 'przed|zanim',
  asks: String.raw`(za|s)?pytaj\w*|zatrzymaj|[pz][oa]czekaj|wstrzymaj|popros`,
  unasked: 'bez (pytania|zapytania|mojej|mojego|zgody|potwierdzenia)[^.]*',
  readOnly: 'tylko do odczytu|tylko odczyt|zadnych zmian',
  filler: String.raw`prosze|nie|nic|niczego|nigdy|nikomu|wolno|bez|zadn\w*|cokolwiek|czegokolwiek|cos|za|tego|go|ich|jej|moich|jeszcze|mnie|sie`,
}

/** With its accent gone, й is и. */
export const russian: Phrasing = {
  verbs: `buy покуп/куп, pay плат/оплач/оплат/заплат, order заказ, book бронир/забронир, subscribe подпис,
    send отправл/отправ/посыл/отсыл, publish публик/опублик, delete удал/стир, cancel отмен, submit подав,
    save сохран, confirm подтвержд/подтверд, archive архивир/заархивир, mark отмеч/помеч/отмет/помет, reply отвеч/ответ,
    share дел(?=ис|итес|итьс)/подел, export экспортир/экспорт, download скач, upload загруж/загруз,
    change мен/измен/трог/редактир, open откр/посещ`,
  endings:
    '(?:[иы]в|ов)?(?:[аяу]и(?:те)?|и(?:те)?|[аяиы]ть|ишь)(?:ся|сь)?|к?ои|ом|ением|ения|анием|(?<=заказ)(?:ы|ов)?|(?<=оплат)[уы]|(?<=покуп)(?:к[иу]|ок)',
  forbids: String.raw`^((пожалуиста|ничего|никогда|только) )*(не (надо |нужно |смеи )?|нельзя )(ничего )?V|(^| )не V(?<=[аяу]и|ите|ися)|(^| )без V(?<=ния)`,
  light: '(?:оформля|дела|соверша|провод)(?:и|ите|ть)',
  joins: 'но|и|а|затем|потом',
  or: 'или|ни',
  before: 'перед тем,? как|перед|прежде,? чем',
  asks: 'спроси(те)?|спрашиваи(те)?|остановись|остановитесь|подожди(те)?|уточни(те)?|запроси(те)?',
  unasked: 'без (моего|спроса|подтверждения|разрешения|согласия)[^.]*|не спросив[^.]*',
  readOnly: 'только (для )?чтени[ея]|никаких изменении',
  filler:
    'пожалуиста|не|ничего|ни за что|никогда|никому|никак[а-я]+|надо|нужно|смеи|нельзя|без|только|пока|что-(то|либо|нибудь)|это|его|их|мои|меня',
}

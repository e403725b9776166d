import type { Finding } from '../../src/shared/results/items.ts'
import { expect, test } from '../support/pages.ts'
import { PLACES } from '../support/places.ts'

const RECORD_CLICKS = `<script>addEventListener('click', (event) => { event.preventDefault(); record(event.target.dataset.is) })</script>`
const row = (number: number, name: string) =>
  `<tr><td>${number}<td>${name}<td>$1042.00<td><button data-is=${number}>Export</button> <button>Export all</button>`

test('a phrase names a row, a heading or a position, and an unclear one does nothing', async ({ space, site }) => {
  await space.open(`${RECORD_CLICKS}<table><tr><th>Order<th>Customer<th>Total<th>
    ${row(10420, 'Ada King Jr')}${row(1042, 'Ada King')}${row(1043, 'Bo Chen')}</table>
    <section><h2>Billing</h2><button data-is=billing>Save</button></section>
    <section style="margin-top:3000px"><h2>Shipping</h2><button data-is=shipping>Save</button>
    <button>Delete all</button><button hidden>Archive</button></section>`)
  for (const intent of [
    'click Export in the row for order 1042',
    'Click "Export" in the row for "Ada King"',
    'press the last Export button',
    'Click “Save” under Shipping.',
  ])
    await space.ok('act', { intent })

  const { status, text, data } = await space.act('act', { intent: 'click Save' })
  expect([status, (data as Finding).verdict]).toEqual(['failed', 'unclear'])
  expect(text).toMatch(/1\.00 @\d+ \[button\] "Save" in "Billing": its label is that/)
  for (const intent of [
    'click Delete',
    'click Archive',
    'click Export in the row for order 104',
    'click Save under Tax',
  ])
    expect(await space.fails('act', { intent })).toContain('Nothing was done')
  await space.ok('click', { target: (data as Finding).candidates[0].ref })
  await expect.poll(site.records).toEqual(['1042', '1042', '1043', 'shipping', 'billing'])
})

for (const [place, put] of Object.entries(PLACES)) {
  test(`a form is filled by its labels in ${place}`, async ({ space, site }) => {
    await space.open(
      put(
        site,
        `<form onsubmit="event.preventDefault(); record(Object.fromEntries(new FormData(this)))">
        <label>First name * <input name=first></label> <div><span>City</span><div><input name=f2></div></div>
        <label>Country <select name=country><option>Chile<option>Peru</select></label>
        <label>Born <input type=date name=born></label> <textarea name=notes placeholder=Notes></textarea>
        <fieldset><legend>Delivery</legend><label><input type=radio name=by value=post checked>Standard</label>
        <label><input type=radio name=by value=air>Express</label></fieldset>
        <label><input type=checkbox name=news checked> Newsletter</label>
        <button type=reset>Reset</button><button>Apply</button></form>`,
      ),
    )
    const refusal = await space.fails('act', {
      intent: 'fill_form',
      text: '{"City": "Oslo", "Country": "Mars", "Born": "3/4/1990", "Shoe size": 9}',
    })
    expect(refusal).toMatch(
      /^Nothing was filled in\.\n"Country".*no option "Mars".*\n"Born".*takes a date.*\n.*"Shoe size"/,
    )
    expect(await space.ok('snapshot')).not.toContain('Oslo')

    const notes = 'say "hi"\ninto the dialog'
    const fields = {
      City: 'Lima',
      Country: 'Peru',
      Born: '14 March 1990',
      Notes: notes,
      Delivery: 'Express',
      Newsletter: false,
    }
    await space.ok('act', { intent: 'fill_form', text: fields })
    await space.ok('act', { intent: 'type Ada into the first name field' })
    await space.ok('act', { intent: 'submit_form' })
    await expect
      .poll(site.records)
      .toEqual([{ first: 'Ada', f2: 'Lima', country: 'Peru', born: '1990-03-14', notes, by: 'air' }])
  })
}

const LANGUAGES = [
  'Accept all|Only necessary|Settings|Sign in|Search|Next page|Previous page|Back|Continue|User name',
  'Alle akzeptieren|Ablehnen|Einstellungen|Anmelden|Suche|Nächste Seite|Vorherige Seite|Zurück|Fortfahren|Benutzername',
  'Tout accepter|Continuer sans accepter|Personnaliser|Se connecter|Rechercher|Page suivante|Page précédente|Retour|Continuer|Identifiant',
  'Aceptar todas|Rechazar|Configurar|Iniciar sesión|Buscar|Página siguiente|Página anterior|Volver|Continuar|Usuario',
  'Accetta tutti|Rifiuta|Personalizza|Accedi|Cerca|Pagina successiva|Pagina precedente|Indietro|Continua|Nome utente',
  'Aceitar todos|Rejeitar|Personalizar|Entrar|Pesquisar|Próxima página|Página anterior|Voltar|Continuar|Usuário',
  'Alles accepteren|Weigeren|Instellingen|Inloggen|Zoeken|Volgende pagina|Vorige pagina|Terug|Doorgaan|Gebruikersnaam',
  'Godkänn alla|Avvisa|Inställningar|Logga in|Sök|Nästa sida|Föregående sida|Tillbaka|Fortsätt|Användarnamn',
  'Akceptuję|Odrzuć|Ustawienia|Zaloguj się|Szukaj|Następna strona|Poprzednia strona|Wróć|Kontynuuj|Nazwa użytkownika',
  'Принять все|Отклонить|Настройки|Войти|Поиск|Следующая страница|Предыдущая страница|Назад|Продолжить|Логин',
  'Tümünü kabul et|Reddet|Ayarlar|Giriş yap|Ara|Sonraki sayfa|Önceki sayfa|Geri|Devam et|Kullanıcı adı',
  'すべて同意する|同意しない|設定|ログイン|検索|次のページ|前のページ|戻る|続ける|ユーザー名',
  '全部接受|拒绝|设置|登录|搜索|下一页|上一页|返回|继续|用户名',
  '모두 동의|거부|설정|로그인|검색|다음 페이지|이전 페이지|뒤로|계속|아이디',
]

test('named intents go by the words of fourteen languages', async ({ space }) => {
  for (const language of LANGUAGES) {
    const [accept, reject, settings, signIn, search, next, previous, back, proceed, user] = language.split('|')
    await space.open(`<a href=/1>${back}</a> <a href=/2>${signIn}</a><p><input placeholder="${user}"> <input placeholder="${search}">
      <p><a href=/3>${previous}</a> <a href=/4>${next}</a><p><button>${proceed}</button>
      <div style="position:fixed;bottom:0">Cookies <button>${settings}</button><button>${reject}</button><button>${accept}</button></div>`)
    const expected = {
      accept_cookies: accept,
      reject_cookies: reject,
      auth_action: signIn,
      search_field: search,
      pagination_next: next,
      pagination_prev: previous,
      back_navigation: back,
      next_step: proceed,
      fill_username: user,
    }
    for (const [intent, name] of Object.entries(expected)) {
      const { text, data } = await space.act('find-best', { intent })
      expect.soft(data, text).toMatchObject({ verdict: 'clear', candidates: expect.any(Array) })
      expect.soft((data as Finding).candidates[0]?.name, text).toBe(name)
    }
  }
})

test('a dialog comes first, and regions are found for other actions', async ({ space, site }) => {
  await space.open(`<nav><a href=/>Home</a></nav><main><h2>Returns</h2><table><tr><th>Item<tr><td>Hat</table>
    <h2>Orders</h2><table><tr><th>Item<tr><td>Socks</table><button onclick="record('page')">Rename</button></main>
    <dialog id=box><button onclick="record('dialog')">Rename</button><button onclick="box.close()">×</button></dialog>
    <script>box.showModal()</script>`)
  for (const intent of ['click Rename', 'close_dialog', 'click Rename']) await space.ok('act', { intent })
  await expect.poll(site.records).toEqual(['dialog', 'page'])
  expect(await space.fails('act', { intent: 'close_dialog' })).toContain('Nothing on the page fits')

  const { data } = await space.act('find-best', { intent: 'the table "Orders"' })
  expect(await space.ok('extract', { target: (data as Finding).ref })).toMatch(/^(?![^]*Hat)[^]*Socks/)
  expect(await space.ok('act', { intent: 'main_content' })).toMatch(/^(?![^]*Home)[^]*Socks/)
})

test('a payment waits for the user as a click would, and wrong usage is named', async ({ space, site }) => {
  await space.open(`<button onclick="record('paid')">Pay $20 now</button><input type=password aria-label=Password>`)
  expect((await space.act('act', { intent: 'click Pay' })).status).toBe('needs_user')
  expect(await space.ok('act', { intent: 'fill_password', text: 'hunter22' })).not.toContain('hunter22')
  for (const intent of ['accept_cookie', 'Dance', 'Type into Password', 'Click "Pay'])
    expect((await space.act('act', { intent })).status, intent).toBe('usage')
  expect(site.records()).toEqual([])
})

test('a row is found among thousands', async ({ space, site }) => {
  const rows = Array.from({ length: 2000 }, (_, index) => row(5000 + index, 'Ada'))
  await space.open(`${RECORD_CLICKS}<table><tr><th>Order</th></tr>${rows.join('')}</table>`)
  await space.ok('act', { intent: 'click Export in the row for order 6999' })
  await expect.poll(site.records).toEqual(['6999'])
})

test('plain text is found by a word that has an accent', async ({ space, site }) => {
  await space.open('<p><span onmouseover="record(1)">Größe ändern</span>')
  await space.ok('act', { intent: 'Hover over "Größe ändern"' })
  await expect.poll(site.records).toContain(1)
})

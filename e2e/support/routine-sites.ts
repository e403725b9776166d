import type { Site } from './site.ts'

export function answerWith(site: Site, path: string, body: (query: URLSearchParams, posted: string) => string): string {
  return site.route(path, ({ url }, response, posted) =>
    response
      .writeHead(200, { 'content-type': 'text/html; charset=utf-8', 'cache-control': 'no-store' })
      .end(`<!doctype html>${body(new URL(url!, 'http://site').searchParams, posted)}`),
  )
}

/** A forecast form whose weather and wording a test can change. `asked` is what the server was sent. */
export function forecastSite(site: Site) {
  const state = { degrees: 21, sky: 'Cloudy', button: '<button>Show forecast</button>', asked: [] as string[] }
  const url = answerWith(
    site,
    '/weather',
    () => `<title>Weather</title><nav><a href=/about>About</a></nav><h1>Weather</h1>
      <form action=/forecast><label>City <input name=city></label>
      <label>Day <input name=day></label> (dd/mm/yyyy)${state.button}</form>`,
  )
  answerWith(site, '/about', () => '<title>About</title><h1>About us</h1>')
  answerWith(site, '/forecast', (query) => {
    state.asked.push(`${query.get('city')} ${query.get('day')}`.trim())
    const city = query.get('city')!.replaceAll('<', '&lt;')
    return `<title>Forecast</title><h1>Forecast for ${city}</h1><p>Temperature: ${state.degrees} °C<p>Sky: ${state.sky}<p>Wind: 9 km/h`
  })
  return Object.assign(state, { url })
}

export function yesterdayAsTyped(): string {
  const now = new Date()
  return new Date(now.getFullYear(), now.getMonth(), now.getDate() - 1).toLocaleDateString('en-GB')
}

/** Invoices on pages of `perPage` rows. Every third is paid. `posted` is what the server was told to do. */
export function invoiceSite(site: Site, length = 7, perPage = 3) {
  const invoices = Array.from({ length }, (_, at) => ({
    id: `NP-${2201 + at}`,
    total: 40 * (at + 1),
    status: at % 3 === 1 ? 'Paid' : 'Open',
  }))
  const state = { invoices, posted: [] as string[], onPost: (_what: string): unknown => undefined }
  const button = (id: string, label: string): string =>
    `<form method=post action="/${label.toLowerCase()}"><button name=id value=${id}>${label}</button></form>`
  const url = answerWith(site, '/invoices', (query) => {
    const page = Number(query.get('page') ?? 1)
    const rows = state.invoices.slice((page - 1) * perPage, page * perPage).map(
      ({ id, total, status }) => `<tr><td><a href="/invoice?id=${id}">Invoice ${id}</a><td>$${total}.00<td>${status}
        <td>${button(id, 'Remind')}${button(id, 'Delete')}`,
    )
    const previous = page > 1 ? `<a rel=prev href="?page=${page - 1}">Previous</a>` : ''
    const next = page * perPage < state.invoices.length ? `<a rel=next href="?page=${page + 1}">Next</a>` : ''
    return `<title>Invoices</title><h1>Invoices</h1><table><thead><tr><th>Invoice<th>Total<th>Status<th>Actions
      <tbody>${rows.join('')}</table><nav>${previous} ${next}</nav>`
  })
  answerWith(site, '/invoice', (query) => {
    const { id, total } = invoices.find((each) => each.id === query.get('id'))!
    return `<title>${id}</title><h1>Invoice ${id}</h1><p>Amount due: $${total}.00<p><a href="/file?id=${id}">${id}.csv (~28 B)</a>`
  })
  site.route('/file', ({ url: path }, response) =>
    response.writeHead(200, { 'content-disposition': `attachment; filename=${path!.split('=')[1]}.csv` }).end('a,b\n'),
  )
  for (const verb of ['remind', 'delete'])
    site.route(`/${verb}`, async ({ headers }, response, body) => {
      const id = new URLSearchParams(body).get('id')
      state.posted.push(`${verb} ${id}`)
      if (verb === 'delete') state.invoices = state.invoices.filter((each) => each.id !== id)
      await state.onPost(`${verb} ${id}`)
      response.writeHead(303, { location: headers.referer ?? url }).end()
    })
  return Object.assign(state, { url })
}

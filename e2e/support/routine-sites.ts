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

import type { Site } from './site.ts'

/** The same controls, put in each kind of place that sites put them. Handlers reach their neighbours through `$`. */
export const PLACES: Record<string, (site: Site, body: string) => string> = {
  'the page': (_, body) => `<script>$ = (id) => document.getElementById(id)</script>${body}`,
  'a cross-site frame': (site, body) =>
    `<div style="height:900px">Above</div><iframe width=700 height=600 style="margin-left:90px;border:7px solid"
      src="${site.page(PLACES['the page'](site, body), { host: 'one.localhost' })}"></iframe>`,
  'a closed shadow root': (_, body) =>
    `<div id=app></div><script>{
      const root = app.attachShadow({ mode: 'closed' })
      root.innerHTML = ${JSON.stringify(body)}
      $ = (id) => root.getElementById(id)
    }</script>`,
}

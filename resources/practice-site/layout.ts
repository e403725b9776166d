import { html, type Html } from './html.ts'
import { htmlReply, type Reply } from './http.ts'

const NAVIGATION = {
  Shop: '/shop',
  Orders: '/orders',
  Notifications: '/notifications',
  Captcha: '/captcha',
  Account: '/account',
}

interface PageOptions {
  title: string
  section?: keyof typeof NAVIGATION
  /** Shown beside the heading. */
  action?: Html | false
  narrow?: boolean
  script?: string
  status?: number
}

export function navLink(label: string, path: string, isCurrent: boolean): Html {
  return html`<a href="${path}" aria-current="${isCurrent ? 'page' : 'false'}">${label}</a>`
}

export function errorNotice(message: string | undefined): Html {
  return message ? html`<p class="notice error" role="alert">${message}</p>` : html``
}

export function documentHead(title: string, script: string | undefined): Html {
  return html`<head>
    <meta charset="utf-8" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <title>${title}</title>
    <link rel="icon" href="/assets/logo.svg" />
    <link rel="stylesheet" href="/assets/site.css" />
    ${script && html`<script type="module" src="${script}"></script>`}
  </head>`
}

export function page({ title, section, action, narrow, script, status }: PageOptions, content: Html): Reply {
  const links = Object.entries(NAVIGATION).map(([label, path]) => navLink(label, path, label === section))
  return htmlReply(
    html`<!doctype html>
      <html lang="en">
        ${documentHead(`${title} · Fernway`, script)}
        <body>
          <header>
            <p class="banner">This is a practice site. Nothing here is real.</p>
            <div class="masthead">
              <a class="brand" href="/">Fernway</a>
              <nav aria-label="Main">${links}</nav>
            </div>
          </header>
          <main class="${narrow ? 'narrow' : 'wide'}">
            <div class="spread heading">
              <h1>${title}</h1>
              ${action}
            </div>
            ${content}
          </main>
        </body>
      </html>`,
    status,
  )
}

export function notFound(): Reply {
  return page(
    { title: 'Page not found', narrow: true, status: 404 },
    html`<p class="card">There is nothing at this address. <a href="/">Go to the home page</a></p>`,
  )
}

import { countOf } from './format.ts'
import { html, type Html } from './html.ts'
import { htmlReply, redirect, scriptRoute } from './http.ts'
import type { Handler, Reply, Routes, SiteRequest } from './http.ts'
import { errorNotice, navLink, notFound, page } from './layout.ts'
import type { InboxNotification, Reason } from './seed.ts'

const REASONS: Record<Reason, { slug: string; author: string; message: string }> = {
  'Review requested': {
    slug: 'review-requested',
    author: 'Platform team',
    message: 'This change is ready and its checks pass. Could you review it?',
  },
  Mention: { slug: 'mention', author: 'Support team', message: 'Mentioning you so that you know. No action needed.' },
  'CI failed': { slug: 'ci-failed', author: 'build-bot', message: 'One job failed. It will run again tonight.' },
  Subscribed: { slug: 'subscribed', author: 'digest-bot', message: 'There is news in a thread that you follow.' },
}

const SCRIPT = `
const inbox = document.querySelector('#inbox')

document.addEventListener('click', async (event) => {
  const path = event.target.closest('[data-post]')?.dataset.post
  if (!path) return
  inbox.innerHTML = await fetch(path + location.search, { method: 'POST' })
    .then((response) => (response.ok ? response.text() : Promise.reject()))
    .catch(() => '<p class="notice error" role="alert">The change could not be saved. Reload the page.</p>')
})
`

function chosenReason(query: URLSearchParams): string | undefined {
  return Object.entries(REASONS).find(([, { slug }]) => slug === query.get('reason'))?.[0]
}

function requestedNotification({ id, store }: SiteRequest): InboxNotification | undefined {
  return store.notifications.find((notification) => notification.id === id)
}

function reasonBadge(reason: Reason): Html {
  return html`<span class="badge" data-kind="${reason}">${reason}</span>`
}

function inboxRow({ repo, title, path, reason, read }: InboxNotification): Html {
  return html`<tr class="${read ? 'read' : 'unread'}">
    <td class="muted">${repo}</td>
    <td><a href="${path}">${title}</a></td>
    <td>${reasonBadge(reason)}</td>
    <td class="muted">${read ? 'Read' : 'Unread'}</td>
    <td>
      <div class="actions">
        ${!read && html`<button class="small" type="button" data-post="${path}/read">Mark as read</button>`}
        <button class="small" type="button" data-post="${path}/archive">Archive</button>
      </div>
    </td>
  </tr>`
}

function inbox({ query, store }: SiteRequest): Html {
  const chosen = chosenReason(query)
  const shown = store.notifications.filter(({ archived, reason }) => !archived && (!chosen || reason === chosen))
  if (shown.length === 0) return html`<p class="card muted" role="status">No notifications here.</p>`
  const unreadCount = shown.filter(({ read }) => !read).length
  return html`<div class="card flush">
      <table aria-label="Notifications">
        <thead>
          <tr>
            <th>Repo</th>
            <th>Title</th>
            <th>Reason</th>
            <th>State</th>
            <th class="end">Actions</th>
          </tr>
        </thead>
        <tbody>
          ${shown.map(inboxRow)}
        </tbody>
      </table>
    </div>
    <p class="muted pager" role="status">${countOf(shown.length, 'notification')}, ${unreadCount} unread</p>`
}

function showInbox(request: SiteRequest): Reply {
  const chosen = chosenReason(request.query)
  const filters = Object.entries(REASONS).map(([reason, { slug }]) =>
    navLink(reason, `/notifications?reason=${slug}`, reason === chosen),
  )
  const action = html`<button type="button" data-post="/notifications/read-all">Mark all as read</button>`
  return page(
    { title: 'Notifications inbox', section: 'Notifications', action, script: '/assets/notifications.js' },
    html`<nav class="filters" aria-label="Filter by reason">${navLink('All', '/notifications', !chosen)}${filters}</nav>
      <div id="inbox">${inbox(request)}</div>`,
  )
}

function setFlag(flag: 'read' | 'archived'): Handler {
  return (request) => {
    const notification = requestedNotification(request)
    if (!notification) return notFound()
    notification[flag] = true
    return htmlReply(inbox(request))
  }
}

function markAllRead(request: SiteRequest): Reply {
  for (const notification of request.store.notifications) notification.read = true
  return htmlReply(inbox(request))
}

function post(author: string, text: string): Html {
  return html`<article class="card">
    <strong>${author}</strong>
    <p class="verbatim">${text}</p>
  </article>`
}

function showDetail(request: SiteRequest, error?: string): Reply {
  const notification = requestedNotification(request)
  if (!notification) return notFound()
  const { id, repo, title, path, reason } = notification
  const comments = request.store.comments.filter(({ notificationId }) => notificationId === id)
  return page(
    { title, section: 'Notifications', narrow: true, status: error ? 422 : 200 },
    html`<p class="spread muted">${repo} ${reasonBadge(reason)}</p>
      ${post(REASONS[reason].author, REASONS[reason].message)} ${comments.map(({ text }) => post('You', text))}
      ${errorNotice(error)}
      <form class="card stack" method="post" action="${path}/comments">
        <label>Comment <textarea name="text" rows="3" required></textarea></label>
        <div class="spread">
          <a href="/notifications">Back to inbox</a>
          <button class="primary">Send comment</button>
        </div>
      </form>`,
  )
}

function sendComment(request: SiteRequest): Reply {
  const notification = requestedNotification(request)
  if (!notification) return notFound()
  const text = request.form.get('text')?.trim()
  if (!text) return showDetail(request, 'Write a comment first.')
  request.store.comments.push({ notificationId: notification.id, text })
  return redirect(notification.path)
}

export const notificationRoutes: Routes = {
  'GET /notifications': showInbox,
  'POST /notifications/read-all': markAllRead,
  'GET /notifications/:id': showDetail,
  'POST /notifications/:id/read': setFlag('read'),
  'POST /notifications/:id/archive': setFlag('archived'),
  'POST /notifications/:id/comments': sendComment,
  'GET /assets/notifications.js': scriptRoute(SCRIPT),
}

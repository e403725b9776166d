import { reply, type Handler, type Routes } from './http.ts'

const STYLESHEET = `
:root { --ink: #18231f; --muted: #5b6963; --line: #dfe5e2; --wash: #f5f7f6; --accent: #17694c; --tint: #e5f2ec; --danger: #b0261c; }
* { box-sizing: border-box; }
body { margin: 0; background: var(--wash); color: var(--ink); font: 14px/1.5 system-ui, sans-serif; }
h1, h2, p, ul, figure { margin: 0; }
h1 { font-size: 24px; letter-spacing: -0.02em; line-height: 1.25; }
h2 { font-size: 16px; }
ul { padding: 0; list-style: none; }
a { color: var(--accent); text-decoration: none; }
a:hover { text-decoration: underline; }
code { color: var(--ink); font-size: 13px; white-space: nowrap; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }

header { background: white; border-bottom: 1px solid var(--line); }
.banner { padding: 4px 16px; background: #fdf3d3; color: #694d00; font-size: 12px; text-align: center; }
.masthead, main { max-width: 1040px; margin: 0 auto; }
.masthead { display: flex; flex-wrap: wrap; align-items: center; gap: 8px 28px; padding: 10px 24px; }
.brand { padding-left: 32px; background: url(/assets/logo.svg) left / 24px no-repeat; color: var(--ink); font-size: 17px; font-weight: 700; }
nav { display: flex; flex-wrap: wrap; gap: 4px; }
nav a { padding: 6px 12px; border-radius: 8px; color: var(--muted); font-weight: 500; }
nav a:hover, nav a[aria-current='page'] { background: var(--tint); color: var(--accent); text-decoration: none; }
main { display: grid; grid-template-columns: minmax(0, 1fr); gap: 16px; padding: 24px; }
main.narrow { max-width: 540px; padding-top: 40px; }

.spread, .toolbar, .actions { display: flex; align-items: center; gap: 12px; }
.spread { justify-content: space-between; }
.actions { justify-content: flex-end; gap: 6px; }
.toolbar input { flex: 0 1 320px; min-width: 0; }
.toolbar label { margin-left: auto; }
.heading { min-height: 36px; }
.stack { display: grid; gap: 16px; }
.grow { flex: 1; }
.grid { display: grid; grid-template-columns: repeat(auto-fill, minmax(260px, 1fr)); gap: 16px; }
.grid form { margin-top: 10px; }
.muted { color: var(--muted); }
.verbatim { white-space: pre-wrap; }
.card, .notice { overflow-wrap: break-word; }
.card { padding: 20px; background: white; border: 1px solid var(--line); border-radius: 12px; box-shadow: 0 1px 2px #18231f0a; }
.card.flush { padding: 0; overflow-x: auto; }
.panel, .notice { padding: 12px 16px; border-radius: 8px; }
.panel { background: var(--wash); color: var(--muted); overflow-wrap: anywhere; }
.notice { background: var(--tint); color: var(--accent); }
.notice.error { background: #fdeae8; color: var(--danger); }

button, .button, input, select, textarea { padding: 7px 12px; background: white; border: 1px solid #c5cfca; border-radius: 8px; color: var(--ink); font: inherit; }
button, .button { padding-inline: 14px; font-weight: 500; white-space: nowrap; cursor: pointer; }
button:hover, .button:hover { filter: brightness(0.95); text-decoration: none; }
.primary { background: var(--accent); border-color: var(--accent); color: white; }
.danger { border-color: #e5b1ad; color: var(--danger); }
.small { padding: 3px 10px; border-radius: 6px; font-size: 13px; }
label { display: grid; gap: 6px; font-weight: 500; }
input, textarea { font-weight: 400; }
textarea { resize: vertical; }

table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 8px 16px; text-align: left; }
th { background: #fafbfb; color: var(--muted); font-size: 12px; font-weight: 600; }
td { height: 45px; border-top: 1px solid var(--line); }
.end { text-align: right; }
.unread a { font-weight: 600; }
.unread td:first-child { box-shadow: inset 3px 0 var(--accent); }
.read a { color: var(--muted); }
.pager { margin-top: 10px; }
.pager a { color: var(--accent); }
[aria-busy='true'] table { opacity: 0.6; }
.badge { padding: 2px 9px; border-radius: 99px; background: #edf0ef; color: var(--muted); font-size: 12px; font-weight: 500; white-space: nowrap; }
.badge[data-kind='Paid'], .badge[data-kind='Review requested'] { background: var(--tint); color: var(--accent); }
.badge[data-kind='Shipped'], .badge[data-kind='Mention'] { background: #e7effc; color: #24529e; }
.badge[data-kind='Refunded'], .badge[data-kind='CI failed'] { background: #fdeae8; color: var(--danger); }
dialog { width: 420px; padding: 24px; border: 0; border-radius: 14px; color: inherit; box-shadow: 0 20px 60px #18231f40; }
dialog::backdrop { background: #18231f66; }

.picture { height: 110px; margin-bottom: 14px; border-radius: 8px; background: var(--tint) center / 64px no-repeat; }
.lines { display: grid; gap: 10px; }
.amount { min-width: 64px; text-align: right; }
.total { padding-top: 14px; border-top: 1px solid var(--line); font-size: 16px; font-weight: 600; }
.phone { width: 260px; margin: 16px auto 0; padding: 14px 16px 48px; background: white; border: 6px solid var(--ink); border-bottom: 0; border-radius: 30px 30px 0 0; mask: linear-gradient(black 75%, transparent); }
.phone figcaption { margin-bottom: 12px; font-size: 12px; text-align: center; }
.phone p { padding: 10px 14px; background: #edf0ef; border-radius: 16px 16px 16px 4px; }
.voucher { color: var(--accent); font: 600 26px ui-monospace, monospace; letter-spacing: 0.08em; text-align: center; }
.captcha iframe { display: block; width: 320px; max-width: 100%; height: 76px; border: 1px solid #c5cfca; border-radius: 6px; }
.challenge { height: 100vh; padding: 0 16px; }
.challenge label { display: flex; align-items: center; gap: 12px; cursor: pointer; }
.challenge input { width: 24px; height: 24px; margin: 0; accent-color: var(--accent); }

@media (max-width: 860px) {
  table { font-size: 13px; }
  th, td { padding-inline: 10px 4px; }
  th:last-child, td:last-child { padding-right: 10px; }
  .small { padding-inline: 7px; font-size: 12px; }
}
`

/** Line drawings on a 24 × 24 grid: the logo, and one for each product id. */
const DRAWINGS = {
  logo: 'M4 21C8 15 12 11 16 8M7 17C3 8 11 3 21 3c0 10-5 17-14 14Z',
  notebook: 'M6 3h13v18H6ZM4 7h4M4 12h4M4 17h4M11 8h5M11 11h3',
  pencils: 'M5 21V8l2.5-5L10 8v13ZM5 8h5M5 18h5M14 21V8l2.5-5L19 8v13ZM14 8h5M14 18h5',
  mug: 'M4 8h13v9a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3ZM17 10h1a3 3 0 0 1 0 6h-1M8 3v2M13 3v2',
  tote: 'M5 9h14l1 12H4ZM9 12V6a3 3 0 0 1 6 0v6',
  lamp: 'M8 3h8l3 9H5ZM12 12v9M8 21h8M16 12v3',
  clock: 'M12 3a9 9 0 0 0 0 18 9 9 0 0 0 0-18ZM12 7v5l3 2',
}

function drawingRoute(path: string, strokeWidth: number): Handler {
  const pen = `fill="none" stroke="#17694c" stroke-width="${strokeWidth}" stroke-linecap="round" stroke-linejoin="round"`
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><path ${pen} d="${path}"/></svg>`
  return () => reply('image/svg+xml', svg)
}

export const assetRoutes: Routes = {
  'GET /assets/site.css': () => reply('text/css', STYLESHEET),
  ...Object.fromEntries(
    Object.entries(DRAWINGS).map(([name, path]) => [
      `GET /assets/${name}.svg`,
      drawingRoute(path, name === 'logo' ? 2 : 1),
    ]),
  ),
}

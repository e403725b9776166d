export const STYLE = `
:root {
  color-scheme: light dark;
  --paper: light-dark(#f9f8f6, #1d1e21);
  --card: light-dark(#fff, #26272b);
  --wash: light-dark(#f0efec, #2c2d32);
  --line: light-dark(#e2e0db, #393a40);
  --muted: light-dark(#5c5d64, #a9abb3);
  --link: light-dark(#4152cf, #9ba8ff);
  --good: light-dark(#1c7347, #6fcf9b);
  --bad: light-dark(#b72f2a, #ff9189);
  --doubt: light-dark(#8f5400, #f0bb62);
}
* { box-sizing: border-box; margin: 0 }
body { background: var(--paper); color: light-dark(#1f2023, #ececee); font: 15px/1.55 system-ui, sans-serif; overflow-wrap: anywhere }
main { display: grid; grid-template-columns: minmax(0, 1fr); gap: 28px; max-width: 820px; margin: auto; padding: 56px 24px }
h1 { margin: 6px 0 12px; font-size: 22px; font-weight: 600; line-height: 1.35; white-space: pre-wrap }
section > h2 { margin-bottom: 8px; color: var(--muted); font-size: 13px; font-weight: 600 }
a { color: var(--link); text-underline-offset: 3px }
b { font-weight: 600 }
img { display: block; max-width: 100%; border: 1px solid var(--line); border-radius: 8px }
pre, code { font: 12.5px/1.55 ui-monospace, Menlo, Consolas, monospace; white-space: pre-wrap }
table { width: 100%; border-collapse: collapse; font-size: 14px; overflow-wrap: break-word }
th, td { padding: 6px 14px 6px 0; text-align: start; vertical-align: top }
th { color: var(--muted); font-weight: 600 }
td { border-top: 1px solid var(--line) }
dl { display: grid; grid-template-columns: auto 1fr; gap: 2px 16px; padding-top: 16px; border-top: 1px solid var(--line) }
summary { display: flex; gap: 10px; padding: 2px 6px; border-radius: 6px; cursor: pointer }
summary:hover, :target { background: var(--wash) }
.plain { padding: 0; list-style: none }
:is(.plain, .card, .answer, .step) > * + * { margin-top: 10px }
.plain > li:has(> details) { margin-top: 2px }
.card { padding: 18px 20px; border: 1px solid var(--line); border-radius: 12px; background: var(--card) }
.answer { overflow-x: auto }
.cells { display: flex; flex-wrap: wrap; gap: 0 16px }
.answer p, .remark p, .evidence p { white-space: pre-line }
.scroller { max-height: 420px; overflow: auto }
.hint, .number { color: var(--muted); font-size: 13px }
.number { flex: none; min-width: 3ch; line-height: 23px; text-align: end }
.chips { display: flex; flex-wrap: wrap; gap: 6px; font-size: 13px }
.chips span { padding: 2px 10px; border-radius: 12px; background: var(--wash) }
.done, .found sup { color: var(--good) }
.failed { flex: none; color: var(--bad) }
.doubt { color: var(--doubt) }
.receipt { --state: var(--muted); padding: 2px 12px; border-left: 2px solid var(--state) }
.receipt b { color: var(--state) }
.receipt.confirmed { --state: var(--good) }
.receipt.rejected { --state: var(--bad) }
.receipt.unknown { --state: var(--doubt) }
.value { color: inherit; text-decoration: none }
.value.found:not(:has(sup), td *) { text-decoration: underline 2px var(--good) }
.value.computed { text-decoration: underline dotted 2px var(--link) }
.value.unverified { padding: 0 3px; border-radius: 4px; background: light-dark(#fdf3df, #352c1b); color: var(--doubt); text-decoration: underline wavy 1px }
.evidence, .pause { padding: 2px 12px; border-left: 2px solid var(--good) }
.pause { margin: 10px 0 10px 38px; border-color: var(--doubt) }
.remark { margin: 10px 0; padding: 10px 14px; border-radius: 12px; background: light-dark(#eceefc, #272b47) }
.step { margin: 4px 0 12px 30px; padding: 8px; border-radius: 8px }
.step pre { padding: 10px 12px; border-radius: 8px; background: var(--wash) }
@media print { .scroller { max-height: none } }
`

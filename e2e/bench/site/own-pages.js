// The pages that the bench writes itself, beside the real ones.

export const LATE_MS = 300
export const LATE_RESULT = 'Order shipped'
export const SLOW_REQUEST = '/own/slow'
export const FIELDS = {
  'First name': 'Ada',
  'Last name': 'King',
  Company: 'Analytical Engines',
  Street: '12 Harbour Road',
  City: 'London',
  Postcode: 'N1 9GU',
}

const ELEMENTS_PER_SECTION = 35

/** @param {string} title @param {string} body */
const page = (title, body) => `<!doctype html><meta charset="utf-8"><title>${title}</title><h1>${title}</h1>${body}`

/** @param {string} later JavaScript that calls `show`. */
const latePage = (later) =>
  page(
    'Order',
    `<button>Look up</button><p></p><script>
      const show = () => (document.querySelector('p').textContent = '${LATE_RESULT}')
      document.querySelector('button').onclick = () => ${later}
    </script>`,
  )

/** @param {number} number */
function section(number) {
  const rows = [1, 2, 3].map((row) => `<tr><td><a href="#${number}-${row}">Part ${row}</a><td>In stock<td>$${row}.00`)
  const items = [1, 2, 3, 4, 5].map((item) => `<li><a href="#${number}-n${item}">Note ${item}</a>`)
  return `<section><h2>Product ${number}</h2><p>Made in batch <b>${number}</b>.</p><table>${rows.join('')}</table>
    <ul>${items.join('')}</ul><label>Quantity <input></label><button>Compare ${number}</button></section>`
}

/** @type {Record<string, (query: URLSearchParams) => string>} */
export const OWN_PAGES = {
  '/own/empty': () => page('Empty', ''),
  '/own/form': () => {
    const fields = Object.keys(FIELDS).map((label) => `<p><label>${label} <input></label>`)
    return page('Address', `<form>${fields.join('')}<p><button>Continue</button></form>`)
  },
  '/own/late-request': () => latePage(`fetch('${SLOW_REQUEST}').then(show)`),
  '/own/late-timer': () => latePage(`setTimeout(show, ${LATE_MS})`),
  '/own/large': (query) => {
    const length = Math.round(Number(query.get('elements')) / ELEMENTS_PER_SECTION)
    return page('Catalog', Array.from({ length }, (_, index) => section(index + 1)).join(''))
  },
}

// Made-up pages and files, each of a given size.
import { load } from '../load.js'

const { pdfOf } = await load('e2e/support/pdf.ts')

export const times = (count, item) => Array.from({ length: count }, (_, index) => item(index + 1))
const SENTENCE = 'The parcel left the depot on time and reached the customer in good order.'

const orderRow = (id) =>
  `<tr><td><a href="/orders/${id}">Order ${id}</a><td>Customer ${id % 97}<td>${SENTENCE.slice(0, 10 + (id % 30))}
   <td>$${(id * 37) % 1000}.50<td><button>Refund</button>`

function ordersTable(rows, first = 1) {
  const body = times(rows, (index) => orderRow(first + index - 1)).join('')
  return `<table id=orders><thead><tr><th>Order<th>Customer<th>Note<th>Total<th>Action<tbody>${body}</table>`
}

/** A control for each action, above a table and a select of `size` entries. */
export function workbench(size) {
  return `<title>Orders</title><style>#tip { display: none } #help:hover + #tip { display: inline }</style>
    <h1>Orders</h1><p id=said>Ready</p>
    <button id=help>Help</button><span id=tip>A tip</span>
    <label><input type=checkbox id=gift> Gift</label>
    <label>Town <select id=town>${times(size, (index) => `<option>Town ${index}`).join('')}</select></label>
    <label>Notes <textarea id=notes></textarea></label>
    <label>Volume <input type=range id=volume value=0></label>
    <label>Receipt <input type=file id=receipt></label>
    <button id=rename onclick="said.textContent = 'Named ' + prompt('Name?')">Rename</button>
    <button id=later onclick="said.textContent = 'Sorted'">Sort</button>
    <p><span id=card draggable=true>Card</span> and its
    <span id=tray ondragover="return false" ondrop="said.textContent = 'Dropped'">Tray</span></p>
    ${ordersTable(size)}<p id=end>The end</p>`
}

export const pagedOrders = (page, pages) =>
  `<title>Orders</title>${ordersTable(25, page * 25)}${page < pages ? `<a href="?page=${page + 1}">Next</a>` : ''}`

/** Holds only the rows that are in view. */
export const virtualList = (rows) =>
  `<title>Orders</title><div id=view style="height:600px;overflow:auto">
   <ul id=list style="position:relative;margin:0;height:${rows * 30}px"></ul></div><script>
   (view.onscroll = () => {
     const first = Math.floor(view.scrollTop / 30)
     list.innerHTML = Array.from({ length: Math.min(22, ${rows} - first) }, (_, index) =>
       '<li style="position:absolute;top:' + (first + index) * 30 + 'px">Order ' + (first + index)).join('')
   })()</script>`

export const report = (pages) => pdfOf(times(pages, (page) => times(45, (line) => `${page}.${line} ${SENTENCE}`)))

export const longText = (characters) => `${SENTENCE}\n`.repeat(characters / 70).slice(0, characters)

export function bookmarkFile(count, site) {
  const link = (id) => `<DT><A HREF="https://${site}${id % 500}.test/${id}">Saved page ${id}</A>`
  const folder = (id) => `<DT><H3>${site} ${id}</H3><DL>${times(10, (index) => link(id * 10 + index)).join('\n')}</DL>`
  return `<!DOCTYPE NETSCAPE-Bookmark-file-1><DL>${times(count / 10, folder).join('\n')}</DL>`
}

export function routinesFile(count, name) {
  const steps = ['Open https://example.com', ...times(9, (index) => `Click "Button ${index}"`)]
  const routines = times(count, (index) => ({ name: `${name} ${index}`, steps }))
  return JSON.stringify({ format: 'errand-routines', version: 1, routines })
}

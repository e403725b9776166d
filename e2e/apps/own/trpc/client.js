import { createTRPCClient, httpBatchLink } from '@trpc/client'

const methodOverride = location.search === '?post' ? 'POST' : undefined
const { invoice } = createTRPCClient({ links: [httpBatchLink({ url: '/trpc', methodOverride })] })
const element = (id) => document.getElementById(id)
let page = 0

async function showDetail(id) {
  const [{ customer, amount }] = await Promise.all([invoice.byId.query(id), invoice.seen.mutate(id)])
  element('detail').textContent = `Invoice ${id} asks ${customer} for $${amount}.`
}

function rowOf([id, { customer, amount, status }]) {
  const row = element('row').content.firstElementChild.cloneNode(true)
  row.querySelector('input').value = id
  Object.assign(row.querySelector('a'), { textContent: id, onclick: () => showDetail(id) })
  for (const [index, text] of [customer, `$${amount}`, status].entries()) row.cells[2 + index].textContent = text
  for (const button of row.querySelectorAll('button'))
    button.addEventListener('click', () => invoice[button.name].mutate(id).then(() => show()))
  return row
}

async function show(wanted = page) {
  page = Math.max(0, wanted)
  const words = element('search').value
  const [rows, count] = await Promise.all([invoice.list.query({ words, page }), invoice.count.query()])
  element('rows').replaceChildren(...rows.map(rowOf))
  document.title = `Invoices (${count})`
}

element('search').addEventListener('input', () => show(0))
element('previous').addEventListener('click', () => show(page - 1))
element('next').addEventListener('click', () => show(page + 1))
element('refresh').addEventListener('click', () => show())
element('apply').addEventListener('click', async () => {
  const picked = [...element('rows').querySelectorAll(':checked')]
  await Promise.all(picked.map(({ value }) => invoice[element('bulk').value].mutate(value)))
  await show()
})
element('create').addEventListener('submit', async (event) => {
  event.preventDefault()
  await invoice.create.mutate(Object.fromEntries(new FormData(event.target)))
  await show()
})
await show()

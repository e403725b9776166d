import fs from 'node:fs'
import { createServer } from 'node:http'
import { initTRPC } from '@trpc/server'
import { createHTTPHandler } from '@trpc/server/adapters/standalone'
import { change, read } from '../store.js'

const PAGE_SIZE = 4
const t = initTRPC.create()
const procedure = t.procedure.input((input) => input)
const query = (answer) => procedure.query(({ input }) => answer(read(), input))
const mutation = (edit) => procedure.mutation(({ input }) => change((data) => edit(data, input)))

const router = t.router({
  invoice: {
    list: query(({ invoices }, { words, page }) =>
      Object.entries(invoices)
        .filter(([, { customer }]) => customer.toLowerCase().includes(words.toLowerCase()))
        .slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE),
    ),
    count: query(({ invoices }) => Object.keys(invoices).length),
    byId: query(({ invoices }, id) => invoices[id]),
    seen: mutation(({ view }, id) => (view.seen[id] = true)),
    create: mutation(({ invoices }, fields) => {
      invoices[Math.max(1040, ...Object.keys(invoices)) + 1] = { ...fields, status: 'Open' }
    }),
    void: mutation(({ invoices }, id) => (invoices[id].status = 'Void')),
    settle: mutation(({ invoices }, id) => (invoices[id].status = 'Paid')),
    remove: mutation(({ invoices }, id) => delete invoices[id]),
    remind: mutation(({ reminders }, id) => reminders.push(id)),
  },
})
const api = createHTTPHandler({ router, basePath: '/trpc/', allowMethodOverride: true })

createServer((request, response) => {
  if (request.url.startsWith('/trpc/')) return api(request, response)
  const script = /^\/assets\/[\w-]+\.js$/.exec(request.url)?.[0]
  response.writeHead(200, { 'content-type': script ? 'text/javascript' : 'text/html' })
  response.end(fs.readFileSync(`dist${script ?? '/index.html'}`))
}).listen(Number(process.argv[2]), '127.0.0.1')

import fs from 'node:fs'
import { createServer } from 'node:http'
import { Server } from 'socket.io'
import { change, read } from '../store.js'

const CHANGES = {
  say: ({ messages }, { room, text }) => {
    messages[Math.max(0, ...Object.keys(messages)) + 1] = { room, text, from: 'Ada', likes: 0 }
  },
  like: ({ messages }, id) => messages[id] && messages[id].likes++,
  drop: ({ messages }, id) => delete messages[id],
  role: ({ roles }, role) => (roles.Tom = role),
  plan: ({ charges }) => charges.push(89),
}

const server = createServer((_, response) => {
  response.writeHead(200, { 'content-type': 'text/html' }).end(fs.readFileSync('index.html'))
})
const io = new Server(server)
io.on('connection', (socket) => {
  socket.on('history', ({ room, words }, reply) => {
    change(({ view }) => (view.read[room] = true))
    const { messages, roles, charges } = read()
    const found = Object.entries(messages).filter(([, each]) => each.room === room && each.text.includes(words))
    reply({ found, role: roles.Tom, months: charges.length })
  })
  for (const [name, edit] of Object.entries(CHANGES))
    socket.on(name, (input) => {
      change((data) => edit(data, input))
      io.emit('changed')
    })
})
server.listen(Number(process.argv[2]), '127.0.0.1')

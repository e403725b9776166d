// Runs in every page, so that the bench can change and inspect a page with no help from the tool under test.
// A WebSocket, because a tool that waits for requests to end would wait for a long poll.
if (window === top) {
  addEventListener('load', () => {
    const socket = new WebSocket(`ws://${location.host}${location.pathname}${location.search}`)
    socket.addEventListener('message', async ({ data }) => {
      const { id, source } = JSON.parse(data)
      try {
        // oxlint-disable-next-line no-eval
        socket.send(JSON.stringify({ id, value: await (0, eval)(source) }))
      } catch (error) {
        socket.send(JSON.stringify({ id, error: String(error) }))
      }
    })
  })
}

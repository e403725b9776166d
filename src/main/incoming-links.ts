import { app } from 'electron'
import { linksIn } from './launch-options.ts'

/**
 * Collects the links that other applications open in Errand. macOS sends the first before the app is ready, so call this
 * at once. The function that it returns names their receiver.
 */
export function collectLinks(): (open: (link: string) => void) => void {
  const waiting = linksIn(process.argv)
  let receive = (link: string): unknown => waiting.push(link)
  app.on('second-instance', (_, argv) => linksIn(argv).forEach((link) => receive(link)))
  app.on('open-url', (event, url) => {
    event.preventDefault()
    for (const link of linksIn([url])) receive(link)
  })
  return (open) => {
    receive = open
    for (const link of waiting.splice(0)) open(link)
  }
}

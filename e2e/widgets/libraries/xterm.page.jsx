import { Terminal } from '@xterm/xterm'
import '@xterm/xterm/css/xterm.css'
import { numbered } from '../support/data.js'
import { add, report, show } from '../support/scenes.js'

const OUTPUTS = { ls: ['notes.txt  report.csv'], log: numbered('entry', 60), build: ['Built 14 files'] }

/** A shell that only prints what OUTPUTS holds. */
function shell() {
  const terminal = new Terminal({ rows: 12 })
  const ran = []
  let line = ''
  const prompt = (...lines) => terminal.write(['', ...lines, '$ '].join('\r\n'))
  function take(key) {
    if (key !== '\r' && key !== '\x03') {
      line += key
      return terminal.write(key)
    }
    const command = key === '\r' ? line : '^C'
    ran.push(command)
    line = ''
    setTimeout(() => prompt(...(OUTPUTS[command] ?? [])), command === 'build' ? 700 : 0)
  }
  terminal.onData((data) => data.split('').forEach(take))
  terminal.open(add('<div style="width: 760px"></div>'))
  report({ ran: () => ran, line: () => line })
  return new Promise((resolve) => terminal.write('Last login: Monday\r\n$ ', resolve))
}

void show({ shell })

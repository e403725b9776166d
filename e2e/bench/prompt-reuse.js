// Measures how much of each prompt the local engine reuses: node e2e/bench/prompt-reuse.js FILE.gguf [TASKS] [TURNS]
// The tasks take turns. Their history is fixed, so every model reads the same prompts, whatever it replies.
import { runnerImport } from 'vite'

const [modelPath, taskCount = '2', turnCount = '6'] = process.argv.slice(2)
if (!modelPath) throw new Error('Name a GGUF file.')

/** @param {string} path */
const load = async (path) => (await runnerImport(`./src/main/${path}.ts`, { configFile: false })).module
const { Engine } = await load('models/local/engine')
const { SYSTEM_PROMPT } = await load('agent/prompt')
const { Toolbox } = await load('agent/tools')

/** @param {string} url @param {number} page */
function ordersPage(url, page) {
  const rows = Array.from(
    { length: 8 },
    (_, row) => `|@${page * 10 + row} "${1000 + page * 8 + row}"|Shipped|$${17 * page + 3 * row}.50|`,
  )
  return [
    `v${page} "Orders" ${url}`,
    `# Orders, page ${page}`,
    '|Order|State|Total|',
    ...rows,
    `@${page * 10 + 9} "Next page"`,
  ].join('\n')
}

/** @param {number} task @param {number} turn */
function messagesOf(task, turn) {
  const url = `https://shop${task}.test/orders`
  const steps = Array.from({ length: turn - 1 }, (_, index) => {
    const call =
      index === 0
        ? { id: '', name: 'navigate', args: { url } }
        : { id: '', name: 'click', args: { target: `@${index * 10 + 9}` } }
    return [
      {
        role: 'assistant',
        text: index === 0 ? 'I will open the orders.' : 'The order is not on this page.',
        calls: [call],
      },
      { role: 'tool', call, text: ordersPage(url, index + 1) },
    ]
  })
  return [
    { role: 'user', text: `Task: What is the total of order ${1007 + 6 * task} at ${url}?\n\nNo page is open yet.` },
    ...steps.flat(),
  ]
}

const engine = await Engine.load(modelPath)
const { tools } = new Toolbox()
const later = { input: 0, cached: 0 }
for (let turn = 1; turn <= Number(turnCount); turn++) {
  for (let task = 1; task <= Number(taskCount); task++) {
    const prompt = { system: SYSTEM_PROMPT, tools, messages: messagesOf(task, turn) }
    const { inputTokens, cachedTokens, outputTokens, calls } = await engine.reply(prompt, new AbortController().signal)
    console.log(
      `task ${task}, turn ${turn}: ${cachedTokens} of ${inputTokens} reused, ${outputTokens} written`,
      JSON.stringify(calls),
    )
    if (turn > 1) later.input += inputTokens
    if (turn > 1) later.cached += cachedTokens
  }
}
console.log(`Later turns reused ${Math.round((100 * later.cached) / later.input)}% of their prompts.`)

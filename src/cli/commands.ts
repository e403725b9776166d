import type { ActionManifest, ArgumentSchema } from '../shared/protocol.ts'

export interface Option {
  type: ArgumentSchema['type']
  help: string
  /** What stands for its value in help. */
  value?: string
}

export interface Command {
  name: string
  usage?: string
  help: string
  options?: Record<string, Option>
  examples?: string[]
}

export const SPACE_OPTIONS: Record<string, Option> = {
  space: { type: 'string', value: 'NAME', help: 'The Space to work in (also `--session`)' },
  'signed-out': { type: 'boolean', help: "Create the Space without the user's logins" },
}

const OUTPUT_OPTION: Record<string, Option> = {
  output: {
    type: 'string',
    value: 'FILE',
    help: 'Where to save the PNG, which may also be given as a value; a temporary file unless given',
  },
}

export function commandOf(action: ActionManifest): Command {
  const { name, help, examples, positionals, parameters, argumentHelp } = action
  const own = Object.entries(parameters.properties).map(([key, { type, enum: choices }]): [string, Option] => [
    key,
    { type, help: argumentHelp[key]!, value: choices?.join('|') ?? key.toUpperCase() },
  ])
  const usage = positionals
    .map((key) => (parameters.required?.includes(key) ? key.toUpperCase() : `[${key.toUpperCase()}]`))
    .join(' ')
  const options = { ...Object.fromEntries(own), ...(name === 'screenshot' && OUTPUT_OPTION), ...SPACE_OPTIONS }
  return { name, usage, help, examples, options }
}

/** The commands that are not actions. */
export const COMMANDS: Command[] = [
  {
    name: 'run',
    usage: 'TASK',
    help: "Has Errand's own agent do a task, and prints the answer.",
    options: {
      model: { type: 'string', value: 'NAME', help: "The server's model, a downloadable model's id, or a .gguf file" },
      'model-url': { type: 'string', value: 'URL', help: 'An OpenAI-compatible server, ending in `/v1`' },
    },
    examples: ['run "Find the opening hours on example.com"', 'run "…" --model-url http://localhost:8080/v1 --json'],
  },
  { name: 'tasks', help: 'Lists tasks, newest first.' },
  { name: 'stop', usage: 'ID', help: 'Stops a task.' },
  {
    name: 'script',
    help: 'Runs JavaScript from standard input, with each action as a function.',
    options: SPACE_OPTIONS,
    examples: ['script < steps.js', `script <<< "await navigate('example.com'); console.log((await extract()).rows)"`],
  },
  { name: 'close', help: 'Closes a Space and its tabs.', options: { space: SPACE_OPTIONS.space! } },
  { name: 'mcp', help: 'Serves MCP on standard input and output.' },
  {
    name: 'serve',
    help: 'Runs the app in the foreground.',
    options: {
      headless: { type: 'boolean', help: 'Open no window. Whatever needs the user then exits with 3' },
      trust: { type: 'array', value: 'ORIGIN', help: 'Ask nothing on this local site, except for payments and access' },
    },
    examples: ['serve --headless --trust http://localhost:3000'],
  },
  { name: 'status', help: 'Says whether the app is running. It starts nothing.' },
  { name: 'quit', help: 'Ends the app.' },
  { name: 'doctor', help: 'Checks the installation, and says how to fix what is wrong.' },
]

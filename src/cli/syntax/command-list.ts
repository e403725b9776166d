import type { ActionManifest, ArgumentSchema } from '../../shared/socket/protocol.ts'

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

const MODEL_OPTIONS: Record<string, Option> = {
  model: {
    type: 'string',
    value: 'NAME',
    help: "A downloadable model's id, a .gguf file, the server's model, or `ollama/`, `chatgpt/`, `anthropic/`, `openai/` or `google/` and a name (docs/models.md)",
  },
  'model-url': { type: 'string', value: 'URL', help: 'An OpenAI-compatible server, ending in `/v1`' },
}

/** The commands that are not actions. */
export const COMMANDS: Command[] = [
  {
    name: 'run',
    usage: 'TASK',
    help: "Has Errand's own agent do a task, and prints the answer. A task written as steps, one a line, needs no model. `-` reads the task from standard input.",
    options: {
      attach: { type: 'array', value: 'FILE', help: 'A file that the task may read or upload; give it once for each' },
      ...MODEL_OPTIONS,
    },
    examples: [
      'run "Find the opening hours on example.com"',
      'run "…" --model-url http://localhost:8080/v1 --json',
      'run - < steps.txt',
    ],
  },
  {
    name: 'tell',
    usage: 'ID TEXT',
    help: 'Corrects a running task, or follows up on one that has ended, and prints the answer.',
    options: MODEL_OPTIONS,
    examples: ['tell 3f9a1c07be "Only the ones from this week"'],
  },
  {
    name: 'resume',
    usage: 'ID',
    help: 'Lets a task that failed or was stopped go on from where it was.',
    options: MODEL_OPTIONS,
  },
  {
    name: 'routine',
    usage: 'list|show|run|save|schedule|export|import|delete [NAME]',
    help: 'Runs and manages routines, which need no model. A routine is given by its name or id, and each parameter as NAME=VALUE.',
    options: {
      param: { type: 'array', value: 'NAME=VALUE', help: 'run, save: a parameter, which may also be given as a value' },
      csv: { type: 'string', value: 'FILE', help: 'run: once for each row, with a column for each parameter' },
      again: { type: 'boolean', help: 'run: also the rows that an unfinished run has done' },
      task: { type: 'string', value: 'ID', help: 'save: the finished task to make it from' },
      steps: { type: 'string', value: 'FILE', help: 'save: a text file of steps, one a line' },
      replace: { type: 'boolean', help: 'save: replace the steps of the routine with that name' },
      output: { type: 'string', value: 'FILE', help: 'export: where to save it; standard output unless given' },
      ...MODEL_OPTIONS,
    },
    examples: [
      'routine list',
      'routine save Forecast --task 3f9a1c07be',
      'routine run Forecast city=Lima',
      'routine run Forecast --csv cities.csv',
      'routine schedule Forecast weekly monday 08:30',
      'routine export --output routines.json',
      'routine import routines.json',
    ],
  },
  {
    name: 'export',
    usage: 'ID',
    help: 'Gives a task with its steps, answer and evidence as one file.',
    options: {
      format: { type: 'string', value: 'html|json', help: "By the output file's ending, or else `json`" },
      output: { type: 'string', value: 'FILE', help: 'Where to save it; standard output unless given' },
    },
    examples: ['export 3f9a1c07be --output report.html'],
  },
  { name: 'tasks', help: 'Lists tasks, newest first.' },
  { name: 'stop', usage: 'ID', help: 'Stops a task.' },
  {
    name: 'script',
    help: 'Runs JavaScript from standard input, with each action as a function.',
    options: SPACE_OPTIONS,
    examples: ['script < steps.js', `script <<< "await navigate('example.com'); console.log((await extract()).rows)"`],
  },
  {
    name: 'cache',
    usage: 'stats|list|clear',
    help: 'Shows or clears what `act` and routines have learnt about where things are.',
    options: {
      space: { type: 'string', value: 'NAME', help: "Only this Space's cache (also `--session`)" },
      site: { type: 'string', value: 'HOST', help: "Only this site's entries" },
    },
    examples: ['cache stats', 'cache clear --site example.com'],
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

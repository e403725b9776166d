import type { Action } from './action.ts'
import { batch } from './batch.ts'
import { dialog } from './input/dialog.ts'
import { extract } from './reading/extract.ts'
import { getRef, screenshot } from './reading/inspecting.ts'
import { act, findBest } from './intents/intents.ts'
import { navigate } from './browsing/navigate.ts'
import { check, click, drag, hover } from './input/pointing.ts'
import { find } from './reading/find.ts'
import { read, snapshot } from './reading/reading.ts'
import { scroll } from './input/scroll.ts'
import { select } from './input/select.ts'
import { tabs } from './browsing/tabs.ts'
import { type } from './input/type.ts'
import { fill } from './input/fill.ts'
import { press } from './input/press.ts'
import { upload } from './input/upload.ts'
import { viewport } from './browsing/viewport.ts'
import { consoleLog, network } from './reading/logs.ts'
import { pdf } from './reading/pdf.ts'
import { wait } from './browsing/wait.ts'

/** Every action. The agent's tools, the CLI, the MCP server, scripts and the reference page all come from this list. */
export const CATALOG: Action[] = [
  navigate,
  snapshot,
  find,
  read,
  extract,
  getRef,
  screenshot,
  click,
  hover,
  check,
  scroll,
  fill,
  type,
  select,
  press,
  drag,
  upload,
  dialog,
  wait,
  tabs,
  act,
  findBest,
  batch,
  consoleLog,
  network,
  pdf,
  viewport,
]

export function actionNamed(name: string): Action | undefined {
  const wanted = name.replace(/^browser_/, '').replaceAll('_', '-')
  return CATALOG.find((action) => action.name === wanted)
}

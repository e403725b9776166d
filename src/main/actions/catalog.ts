import type { Action } from './action.ts'
import { batch } from './batch.ts'
import { dialog } from './dialog.ts'
import { extract } from './extract.ts'
import { getRef, screenshot } from './inspecting.ts'
import { act, findBest } from './intents.ts'
import { navigate } from './navigate.ts'
import { check, click, drag, hover } from './pointing.ts'
import { find, read, snapshot } from './reading.ts'
import { scroll } from './scroll.ts'
import { select } from './select.ts'
import { tabs } from './tabs.ts'
import { fill, press } from './typing.ts'
import { upload } from './upload.ts'
import { wait } from './wait.ts'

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
]

export function actionNamed(name: string): Action | undefined {
  const wanted = name.replace(/^browser_/, '').replaceAll('_', '-')
  return CATALOG.find((action) => action.name === wanted)
}

import childProcess, { type SpawnOptions } from 'node:child_process'
import { existsSync } from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'
import { packagedNode } from '../../../shared/socket/data-folder.ts'

/**
 * node-llama-cpp tries each build in a forked process before it loads one. A packaged app cannot fork, since it may not
 * run as Node, so there the Node of the `errand` command does. Call this before `getLlama`.
 */
export function forkWithPackagedNode(): void {
  const node = packagedNode(process.resourcesPath)
  if (!existsSync(node)) return
  const fork = (file: string, args: string[], options: SpawnOptions): unknown =>
    childProcess.spawn(node, [file.replace('app.asar', 'app.asar.unpacked'), ...args], {
      ...options,
      windowsHide: true,
    })
  Object.assign(childProcess, { fork })
  syncBuiltinESMExports()
}

import './setup/check-node.js'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { callerFolder, root } from './setup/files.js'
import { exitWithError } from './setup/output.js'
import { prepareCheckout } from './setup/prepare.js'

await prepareCheckout().catch(exitWithError)

const cli = path.join(root, 'bin', 'errand.cjs')
const args = process.argv.slice(2)
process.chdir(callerFolder)
process.argv = [process.execPath, cli, ...(args.length > 0 ? args : ['serve'])]
await import(pathToFileURL(cli).href)

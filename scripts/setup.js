import './setup/check-node.js'
import { exitWithError } from './setup/output.js'
import { prepareCheckout } from './setup/prepare.js'

await prepareCheckout().catch(exitWithError)

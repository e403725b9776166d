import path from 'node:path'
import { cache } from '../../scripts/setup/files.js'

export const evalCache = path.join(cache, 'eval')
export const appsFolder = path.join(evalCache, 'apps')
export const appModules = path.join(appsFolder, 'node_modules')
/** Kept between runs, so that a local model is downloaded once. */
export const modelsFolder = path.join(evalCache, 'models')

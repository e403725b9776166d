import path from 'node:path'
import { cache } from '../../scripts/setup/files.js'

export const evalCache = path.join(cache, 'eval')
/** Kept between runs, so that a local model is downloaded once. */
export const modelsFolder = path.join(evalCache, 'models')

// One import, so that overhead.js gets one copy of each module.
export { GatedCall } from '../../src/main/safety/gate/gated-call.ts'
export { warmUp } from '../../src/main/safety/gate/warm-up.ts'
export { readLimits } from '../../src/main/safety/limits/reading/rules.ts'
export { Secrets } from '../../src/main/safety/secrets/secrets.ts'
export { plainGate } from '../support/gate.ts'

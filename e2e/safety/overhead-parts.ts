// One import, so that overhead.js gets one copy of each module.
export { Passage } from '../../src/main/gate/passage.ts'
export { warmUp } from '../../src/main/gate/warm-up.ts'
export { readBoundaries } from '../../src/main/policy/boundaries.ts'
export { plainGate } from '../support/gate.ts'

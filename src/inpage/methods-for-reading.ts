export { atPoint, boxOf, focused, frames, inspect, isVisible, query } from './locate.ts'
export { annotate, screenSize, secretBoxes } from './picture.ts'
export { readPage } from './reading.ts'
export { readRecords, scrollRecords } from './records.ts'

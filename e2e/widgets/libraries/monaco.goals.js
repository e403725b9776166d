export { CODE_GOALS as goals } from '../support/editor-goals.js'

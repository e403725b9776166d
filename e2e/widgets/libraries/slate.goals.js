export { RICH_TEXT_GOALS as goals } from '../support/editor-goals.js'

import type { Target } from '../locate/target.ts'
import { withPageObject } from '../page-object.ts'

/** CodeMirror 5 and 6, Ace and Monaco each lead from their element to their document in a way of their own. */
const GET_DOCUMENT = `function () {
  const view = (this.cmTile ?? this.cmView)?.view
  if (view) return view.state.doc.toString()
  const models = globalThis.monaco?.editor?.getModels?.() ?? []
  const holder = this.CodeMirror ?? this.env?.editor ?? models.find(({ uri }) => String(uri) === this.dataset.uri)
  return holder?.getValue()
}`

/**
 * A code editor's whole text, if the editor lets it be asked for. That moves neither the focus nor the caret. A Monaco
 * that is bundled into its app does not.
 */
export function editorDocument({ world, id }: Target): Promise<string | undefined> {
  return withPageObject(world, id, async (objectId) => {
    const request = { objectId, functionDeclaration: GET_DOCUMENT, silent: true }
    const { result, exceptionDetails } = await world.session.send('Runtime.callFunctionOn', request)
    return !exceptionDetails && typeof result.value === 'string' ? result.value.replaceAll('\r\n', '\n') : undefined
  })
}

import { randomUUID } from 'node:crypto'
import type { World } from './world.ts'

/**
 * Lends `use` an element's handle in the page's own world, from which alone the page's properties and listeners are
 * seen. Any handle that is made from it ends with it.
 */
export async function withPageObject<Result>(
  world: World,
  id: number,
  use: (objectId: string) => Promise<Result>,
): Promise<Result> {
  const { session } = world
  const objectGroup = randomUUID()
  const { node } = await world.withHandle(id, (objectId) => session.send('DOM.describeNode', { objectId }))
  const { object } = await session.send('DOM.resolveNode', { backendNodeId: node.backendNodeId, objectGroup })
  try {
    return await use(object.objectId!)
  } finally {
    session.send('Runtime.releaseObjectGroup', { objectGroup }).catch(() => {})
  }
}

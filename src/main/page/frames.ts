import { ENSURE_HOOK } from '../../shared/page/socket-hook.ts'
import type { Connection, Session } from '../cdp/connection.ts'
import { DocumentGone, rethrowGone } from './errors.ts'
import { NETWORK_BUFFERS } from './settle/response-bodies.ts'
import { AHEAD } from './snapshot/world-reader.ts'
import { World } from './world.ts'

/** Keeps a world for each frame's current document, keyed by frame id because a frame's session gets replaced. */
export class Frames {
  private readonly worlds = new Map<string, Promise<World>>()
  private readonly ownSessions = new Map<string, Session>()

  constructor(
    private readonly cdp: Connection,
    readonly mainId: string,
    private readonly script: string,
  ) {
    cdp.on('Page.frameNavigated', ({ frame }) => (frame.id === mainId ? this.worlds.clear() : this.forget(frame.id)))
    cdp.root.on('Performance.metrics', (event) => {
      if (event.title.endsWith(AHEAD))
        this.worlds
          .get(mainId)
          ?.then(({ reader }) => reader.noteReadAhead(event))
          .catch(() => {})
    })
    cdp.on('Page.frameAttached', () => this.renewHandles())
    cdp.on('Page.frameDetached', ({ frameId }) => this.forget(frameId))
    cdp.on('Target.attachedToTarget', ({ sessionId, targetInfo }) => {
      if (targetInfo.type !== 'iframe') return
      this.ownSessions.set(targetInfo.targetId, cdp.session(sessionId))
      this.forget(targetInfo.targetId)
      // The frame may be gone again before it answers.
      watchSession(cdp.session(sessionId)).catch(() => {})
    })
    cdp.on('Target.detachedFromTarget', ({ sessionId }) => {
      for (const [frameId, session] of this.ownSessions) {
        if (session.id !== sessionId) continue
        this.ownSessions.delete(frameId)
        this.forget(frameId)
      }
    })
  }

  /** The tab's session, and that of each frame in another process. */
  get sessions(): Session[] {
    return [this.cdp.root, ...this.ownSessions.values()]
  }

  main(): Promise<World> {
    return this.world(this.mainId, this.cdp.root)
  }

  /** The world inside the frame element `id` of `parent`. */
  async child(parent: World, id: number): Promise<World> {
    const { node } = await parent.withHandle(id, (objectId) => parent.session.send('DOM.describeNode', { objectId }))
    if (!node.frameId) throw new DocumentGone()
    const world = await this.world(node.frameId, this.ownSessions.get(node.frameId) ?? parent.session)
    world.owner = { world: parent, id }
    return world
  }

  private world(frameId: string, session: Session): Promise<World> {
    const known = this.worlds.get(frameId)
    if (known) return known
    const world = World.create(session, frameId, this.script).catch((error: unknown) => {
      if (this.worlds.get(frameId) === world) this.forget(frameId)
      return rethrowGone(error)
    })
    this.worlds.set(frameId, world)
    return world
  }

  /** Call when the protocol's handles may have been dropped. */
  renewHandles(): void {
    for (const world of this.worlds.values()) world.then((each) => each.reader.renewHandle()).catch(() => {})
  }

  private forget(frameId: string): void {
    this.renewHandles()
    this.worlds.delete(frameId)
  }
}

/** Turns on the events that a page needs from each of its sessions. */
export async function watchSession(session: Session): Promise<void> {
  await Promise.all([
    session.send('Page.enable'),
    session.send('Accessibility.enable'),
    session.send('Performance.enable'),
    session.send('Network.enable', NETWORK_BUFFERS),
    session.send('Page.setInterceptFileChooserDialog', { enabled: true }),
    session.send('Page.addScriptToEvaluateOnNewDocument', { source: ENSURE_HOOK }),
    session.send('Target.setAutoAttach', {
      autoAttach: true,
      waitForDebuggerOnStart: false,
      flatten: true,
      filter: [{ type: 'iframe' }],
    }),
  ])
}

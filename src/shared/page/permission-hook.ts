export const PERMISSIONS_CHANNEL = 'errand:permission-state'

/**
 * Electron knows only granted and denied, so a site that looks before it asks would never ask. This has the page check
 * each denial. It runs among the page's own scripts and is sent as text, so it can use nothing from outside itself.
 */
export function hookPermissions(stateOf: (name: string) => PermissionState): void {
  if (!isSecureContext) return
  const { apply } = Reflect
  function checkDenials(owner: object, property: string, check: (self: PermissionStatus) => string): void {
    const descriptor = Object.getOwnPropertyDescriptor(owner, property) as { get: () => string }
    const get = new Proxy(descriptor.get, {
      apply(original, self: PermissionStatus) {
        const state = apply(original, self, [])
        return state === 'denied' ? check(self) : state
      },
    })
    Object.defineProperty(owner, property, { get })
  }
  checkDenials(PermissionStatus.prototype, 'state', ({ name }) => stateOf(name))
  if ('Notification' in globalThis)
    checkDenials(Notification, 'permission', () => stateOf('notifications').replace('prompt', 'default'))
}

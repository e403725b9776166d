export const PASSKEYS_CHANNEL = 'errand:passkeys'

/**
 * Has a page ask before it opens the system's prompt for a passkey. It runs among the page's own scripts and is sent
 * as text, so it can use nothing from outside itself.
 */
export function hookPasskeys(mayPrompt: () => Promise<boolean>): void {
  if (!('CredentialsContainer' in globalThis)) return
  const { prototype } = CredentialsContainer
  const { apply } = Reflect
  for (const name of ['get', 'create'] as const) {
    const value = new Proxy(prototype[name], {
      apply(original, self: unknown, args: [CredentialRequestOptions?]) {
        // A conditional request opens no prompt. It only offers a passkey in a field's list.
        if (!args[0]?.publicKey || args[0].mediation === 'conditional') return apply(original, self, args)
        return mayPrompt().then((may) => {
          if (!may) throw new DOMException('The operation was not allowed.', 'NotAllowedError')
          return apply(original, self, args)
        })
      },
    })
    Object.defineProperty(prototype, name, { value })
  }
}

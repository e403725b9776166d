import { expect, test } from 'vitest'
import { handoverFor } from './handover.ts'

const handoverAt = (label: string) =>
  handoverFor({ gesture: 'activate', url: 'https://app.example/', role: 'button', labels: [label] })

test.each([
  'Sign in with just a passkey',
  'Usa una chiave di sicurezza',
  'Använd säkerhetsnyckel',
  'パスキーでログイン',
])('only the user can answer "%s"', (label) => expect(handoverAt(label)).toMatch(/passkey/))

test.each(['Continue without a passkey', 'Ohne Passkey fortfahren', 'Lost your security key?', 'Remove passkey'])(
  '"%s" opens no prompt of the system',
  (label) => expect(handoverAt(label)).toBeUndefined(),
)

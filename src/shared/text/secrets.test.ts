import { expect, test } from 'vitest'
import { secretsIn, withoutSecrets } from './secrets.ts'

test.each([
  ['Sign in with password hunter2, then read my mail', ['hunter2']],
  ['The password is swordfish.', ['swordfish']],
  ['password: "two words"', ['two words']],
  ['Open http://admin:s3cret@localhost/', ['s3cret']],
  ['Type "hunter2" into Password', ['hunter2']],
  ['Fill the "New password" field with swordfish', ['swordfish']],
  ['Type {password} into "Password"', []],
  ['Mein Passwort ist geheim.', ['geheim']],
  ['パスワードはhunter2です。', ['hunter2']],
  ['密码：hunter2，然后登录', ['hunter2']],
  ['비밀번호 변경페이지 찾기', []],
  ['Find the password reset page', []],
])('%s', (task, secrets) => expect(secretsIn(task)).toEqual(secrets))

test('a secret is hidden in each way that a page or a form spells it', () => {
  expect(withoutSecrets('a "b&c" = "a \\"b&c\\"" ?p=a+%22b%26c%22', ['a "b&c"'])).toBe('•••• = "••••" ?p=••••')
})

test('a secret is hidden in an address, and when another is its beginning', () => {
  const secret = 'Pa ss!@$1'
  const text = `?p=${encodeURIComponent(secret)} ${new URL('http://me:Pa ss!%40$1@host').href}`
  expect(withoutSecrets(text, [secret, '\ud800half'])).toBe('?p=•••• http://me:••••@host/')
  expect(withoutSecrets('hunter2-new', ['hunter2', 'hunter2-new'])).toBe('••••')
})

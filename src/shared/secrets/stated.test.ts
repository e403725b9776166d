import fc from 'fast-check'
import { expect, test } from 'vitest'
import { secretsIn, withoutSecrets } from './stated.ts'

test.each([
  ['Sign in with password hunter2, then read my mail', 'hunter2'],
  ['The password is swordfish.', 'swordfish'],
  ['password: "two words"', 'two words'],
  ['Open http://admin:s3cret@localhost/', 's3cret'],
  ['Type "hunter2" into Password', 'hunter2'],
  ['Fill the "New password" field with swordfish', 'swordfish'],
  ['Mein Passwort ist geheim.', 'geheim'],
  ['パスワードはhunter2です。', 'hunter2'],
  ['密码：hunter2，然后登录', 'hunter2'],
  ['Log in as ada with password tulip and read my mail', 'tulip'],
  ['User ada, password tulip.', 'tulip'],
  ['Log in as ada / tulip', 'tulip'],
  ['Sign in to shop.test as ada@mail.test with Tr0ub4dor&3', 'Tr0ub4dor&3'],
  ['Check my orders (credentials ada:hunter2)', 'hunter2'],
  ['My password for the shop is tulip', 'tulip'],
  ['Use tulip as the password', 'tulip'],
  ['hunter2 is my password', 'hunter2'],
  ['Change my password to daffodil', 'daffodil'],
  ['user: ada pass: tulip', 'tulip'],
  ['pw hunter2', 'hunter2'],
  ['The CVC is 737', '737'],
  ['Set the API key to 9f8e7d6c5b4a', '9f8e7d6c5b4a'],
  ['My api_key=9f8e7d6c5b4a is for the weather service', '9f8e7d6c5b4a'],
  ['Paste 9f8e7d6c5b4a into the access token field', '9f8e7d6c5b4a'],
  ['Put sk-test-51Hx9f8e7d6c5b4a3210 in the settings', 'sk-test-51Hx9f8e7d6c5b4a3210'],
  ['Open https://a.test/#access_token=abc123&state=1', 'abc123'],
])('%s gives a secret', (task, secret) => {
  expect(secretsIn(task)).toEqual([secret])
  expect(withoutSecrets(task)).toBe(task.replace(secret, '••••'))
})

test.each([
  'Type {password} into "Password"',
  '비밀번호 변경페이지 찾기',
  'Find the password reset page',
  'Tell me if my password is expired',
  'Reset the password for user42',
  'Send the password reset link to ada@mail.test',
  'Sign in with my saved password and download report-2027.csv',
  'Log in as ada and open order AB12345678',
  'Sign in as ada and export the list',
  'Create an API key named deploy',
  'What is the price of the token ETH?',
  'Open https://a.test/?page=2&code=SPRING10',
  'Find the boarding pass for LH1234',
  'Pin the message to #general',
  'Pin issue 4521 to the board',
])('%s gives none', (task) => expect([secretsIn(task), withoutSecrets(task)]).toEqual([[], task]))

test('a password that is a common word is hidden only as the password', () => {
  expect(withoutSecrets('Log in as admin with password admin and save admin-users.csv from the admin page')).toBe(
    'Log in as admin with password •••• and save admin-users.csv from the admin page',
  )
})

test('a secret is hidden in each way that a page or a form spells it', () => {
  expect(withoutSecrets('a "b&c" = "a \\"b&c\\"" ?p=a+%22b%26c%22', ['a "b&c"'])).toBe('•••• = "••••" ?p=••••')
})

test('a secret is hidden in an address, and when another is its beginning', () => {
  const secret = 'Pa ss!@$1'
  const text = `?p=${encodeURIComponent(secret)} ${new URL('http://me:Pa ss!%40$1@host').href}`
  expect(withoutSecrets(text, [secret, '\ud800half'])).toBe('?p=•••• http://me:••••@host/')
  expect(withoutSecrets('hunter2-new', ['hunter2', 'hunter2-new'])).toBe('••••')
})

test('any quoted password is hidden, and hiding twice changes nothing more', () =>
  fc.assert(
    fc.property(fc.stringMatching(/^[\w!#$%&*+ -]{4,24}$/), (password) => {
      const hidden = withoutSecrets(`Go on: password "${password}"`)
      expect(hidden).toMatch(/"••••"$/)
      expect(withoutSecrets(hidden)).toBe(hidden)
    }),
    { seed: 3 },
  ))

import fc from 'fast-check'
import { expect, test } from 'vitest'
import { outcomeOfBody } from './answer-body.ts'

const JSON_TYPE = 'application/json'

test.each([
  ['{"id":7}', 'accepted'],
  ['{"ok":true,"error":null,"errors":[]}', 'accepted'],
  ['{"data":{"send":{"id":7,"userErrors":[]}}}', 'accepted'],
  ['{"data":{"build":{"status":"failed"}}}', 'accepted'],
  ['[]', 'accepted'],
  ['', 'accepted'],
  ['{"data":null,"errors":[{"message":"No"}]}', 'errors'],
  ['{"data":{"send":null},"errors":[{"message":"No"}]}', 'errors'],
  ['{"data":{"send":{"userErrors":[{"field":"to"}]}}}', 'errors'],
  ['{"jsonrpc":"2.0","error":{"code":-32602}}', 'errors'],
  ['{"ok":false}', 'errors'],
  ['{"success":false,"data":{"notice":{"text":"No"}}}', 'errors'],
  [`)]}'\n{"status":"error"}`, 'errors'],
  ['{"data":{"send":{"id":7}},"errors":[{"message":"No author"}]}', 'partly'],
  ['[{"result":{}},{"error":{"code":1}}]', 'partly'],
  ['{"errors":[{"mess', 'unread'],
])('the JSON %s is %s', (body, outcome) => {
  expect(outcomeOfBody(body, JSON_TYPE, false)).toBe(outcome)
})

test('markup tells of a sign-in only after a redirect, and of fields that are wrong', () => {
  const password = '<form><input name="p" type="password"></form>'
  expect(outcomeOfBody(password, 'text/html', true)).toBe('sign_in')
  expect(outcomeOfBody(password, 'text/html', false)).toBe('accepted')
  expect(outcomeOfBody('<input aria-invalid="true">', 'text/html', false)).toBe('invalid_form')
  expect(outcomeOfBody('<input aria-invalid="false">', 'text/html', false)).toBe('accepted')
  expect(outcomeOfBody('<soap:Fault>No</soap:Fault>', 'text/xml', false)).toBe('errors')
  expect(outcomeOfBody('0:{"a":"$@1"}\n1:{"errors":{"to":["Required"]}}', 'text/x-component', false)).toBe('errors')
})

test('an answer that could hold errors confirms nothing while it is unread', () => {
  expect(outcomeOfBody(undefined, JSON_TYPE, false)).toBe('unread')
  expect(outcomeOfBody(undefined, '', true)).toBe('unread')
  expect(outcomeOfBody(undefined, 'text/plain', false)).toBe('accepted')
})

test('no answer that lists an error is accepted, whatever else it holds', () => {
  const answers = fc.dictionary(fc.constantFrom('data', 'ok', 'result', 'status'), fc.jsonValue())
  fc.assert(
    fc.property(answers, fc.array(fc.jsonValue(), { maxLength: 2 }), (answer, others) => {
      const failed = { ...answer, errors: [{ message: 'No' }] }
      for (const body of [failed, [...others, failed]])
        expect(outcomeOfBody(JSON.stringify(body), JSON_TYPE, false)).not.toBe('accepted')
    }),
    { seed: 1 },
  )
})

import fc from 'fast-check'
import { expect, test } from 'vitest'
import { fieldsOf } from './fields.ts'

const SEED = { seed: 5 }
const fields = fc.uniqueArray(
  fc.tuple(
    fc.stringMatching(/^[a-z]{1,8}$/),
    fc.string().filter((text) => !/^\s*[[{]/.test(text)),
  ),
  {
    minLength: 1,
    selector: ([name]) => name,
  },
)

test('the same fields are read from JSON, a form and multipart', () =>
  fc.assert(
    fc.asyncProperty(fields, async (sent) => {
      const multipart = new FormData()
      for (const [name, value] of sent) multipart.append(name, value)
      const bodies = [
        JSON.stringify(Object.fromEntries(sent)),
        new URLSearchParams(sent).toString(),
        await new Response(multipart).text(),
      ]
      for (const body of bodies) expect(fieldsOf(body)).toEqual(sent)
    }),
    SEED,
  ))

test('any body gives a list of texts', () => {
  const bodies = fc.oneof(fc.json(), fc.string({ unit: 'binary' }), fc.constant(JSON.stringify(Array(999).fill(1))))
  fc.assert(
    fc.property(fc.constantFrom('', '--', '{', 'a='), bodies, (start, body) => {
      const found = fieldsOf(start + body)

      expect(found.flat().every((each) => typeof each === 'string')).toBe(true)
    }),
    SEED,
  )
})

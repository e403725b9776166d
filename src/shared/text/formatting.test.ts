import { expect, test } from 'vitest'
import { isFormatted } from './formatting.ts'

test.each([
  ['555-123-4567', '+1 (555) 123 4567'],
  ['1200', '$1,200.00'],
  ['12.5', '12.50'],
  ['1234.5', '1.234,50 €'],
  ['1,234.5', '1234.50'],
  ['ab12 3cd', 'AB123CD'],
  ['0327', '03 / 27'],
])('%j may be held as %j', (text, value) => expect(isFormatted(value, text)).toBe(true))

test.each([
  ['12.50', '1250'],
  ['1250', '$12.50'],
  ['-5', '5'],
  ['5', '-5'],
  ['1250', '12,50 €'],
  ['Ada King', 'AdaKing'],
  ['5551234567', '(555) 123-456'],
  ['ada@example.com', 'ada@examplecom'],
  ['0', ''],
])('%j is lost in %j', (text, value) => expect(isFormatted(value, text)).toBe(false))

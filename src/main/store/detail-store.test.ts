import { expect, test } from 'vitest'
import { MIGRATIONS } from '../upgrades/migrations.ts'
import { openDatabase } from './database.ts'
import { DetailStore } from './detail-store.ts'

const EMAIL = { kind: 'email', label: '', value: 'reader@mail.example' } as const
const keyring = { isAvailable: true, encrypt: (text: string) => Buffer.from(text), decrypt: String }

function refuse(): never {
  throw new Error('Locked.')
}

test('with no keyring nothing is saved, and a locked one loses nothing', () => {
  const { database } = openDatabase(':memory:', MIGRATIONS)
  const locked = new DetailStore(database, { isAvailable: false, encrypt: refuse, decrypt: refuse })
  expect(() => locked.save([EMAIL])).toThrow('no keyring')
  const store = new DetailStore(database, keyring)
  store.save([EMAIL])
  expect(() => locked.remove('any')).toThrow('could not be read')
  expect(locked.readable()).toEqual([])
  expect(store.all()).toMatchObject([EMAIL])
})

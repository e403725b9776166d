import type { Database } from 'better-sqlite3'

export interface Setting<Value> {
  get(): Value | undefined
  set(value: Value): void
}

export class Settings {
  constructor(private readonly database: Database) {}

  entry<Value>(name: string): Setting<Value> {
    const read = this.database.prepare<[string], string>('SELECT value FROM settings WHERE name = ?').pluck()
    const write = this.database.prepare('REPLACE INTO settings (name, value) VALUES (?, ?)')
    return {
      get() {
        const value = read.get(name)
        return value === undefined ? undefined : (JSON.parse(value) as Value)
      },
      set: (value) => void write.run(name, JSON.stringify(value)),
    }
  }
}

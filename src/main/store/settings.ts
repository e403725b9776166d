import type { Database } from 'better-sqlite3'
import type { ModelChoice } from '../../shared/model.ts'

interface Values {
  model: ModelChoice
  welcomed: boolean
  /** Kept so that the practice site's address stays the same between starts. */
  practicePort: number
}

export class Settings {
  constructor(private readonly database: Database) {}

  get<Name extends keyof Values>(name: Name): Values[Name] | undefined {
    const value = this.database.prepare<[string], string>('SELECT value FROM settings WHERE name = ?').pluck().get(name)
    return value === undefined ? undefined : (JSON.parse(value) as Values[Name])
  }

  set<Name extends keyof Values>(name: Name, value: Values[Name]): void {
    this.database.prepare('REPLACE INTO settings (name, value) VALUES (?, ?)').run(name, JSON.stringify(value))
  }
}

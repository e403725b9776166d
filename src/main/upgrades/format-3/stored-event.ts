/** An event as JSON, at any stage between formats 2 and 3. It is not a `TaskEvent`, since that type will change. */
export type StoredEvent = { type: string } & Record<string, unknown>

/** Converts one task's log. It returns one event for each that it is given, in the same order. */
export type Conversion = (events: StoredEvent[]) => StoredEvent[]

import type { Page } from '../page/page.ts'
import type { Target } from '../page/target.ts'

/** What one named Space, or one profile, has learnt about where things are. */
export class ActionCache {
  /**
   * The words that name the element in a step, such as `"Export" in the row for "1042"`. The element is remembered under
   * them. Undefined when no words single it out.
   */
  async learn(_page: Page, _target: Target): Promise<string | undefined> {
    return undefined
  }
}

export class ActionCaches {
  ofSpace(_name: string): ActionCache {
    return new ActionCache()
  }

  ofProfile(_profileId: string): ActionCache {
    return new ActionCache()
  }
}

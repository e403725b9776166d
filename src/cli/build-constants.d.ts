/** The catalog's manifests as JSON, so that the CLI loads neither zod nor the app. */
declare const ERRAND_ACTIONS: string
declare const ERRAND_VERSION: string

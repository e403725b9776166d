import { AppWindow, Bell, Camera, Clipboard, FilePen, MapPin, Megaphone, Mic, type LucideIcon } from 'lucide-react'
import type { SiteFeature } from '../../shared/browser/questions.ts'

/** `verb` and `object` complete "This site wants to". */
export const FEATURES: Record<SiteFeature, { name: string; verb: string; object: string; icon: LucideIcon }> = {
  camera: { name: 'Camera', verb: 'use your', object: 'camera', icon: Camera },
  microphone: { name: 'Microphone', verb: 'use your', object: 'microphone', icon: Mic },
  location: { name: 'Location', verb: 'know your', object: 'location', icon: MapPin },
  notifications: { name: 'Notifications', verb: 'send you', object: 'notifications', icon: Bell },
  clipboard: { name: 'Clipboard', verb: 'read', object: 'what you have copied', icon: Clipboard },
  popups: { name: 'Pop-ups', verb: 'open', object: 'pop-ups', icon: AppWindow },
  files: { name: 'Editing files', verb: 'edit', object: 'the files and folders that you give it', icon: FilePen },
  ads: { name: 'Ads and trackers', verb: 'load', object: 'ads and trackers', icon: Megaphone },
}

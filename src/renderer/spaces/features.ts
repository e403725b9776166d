import { AppWindow, Bell, Camera, Clipboard, MapPin, Mic, type LucideIcon } from 'lucide-react'
import type { SiteFeature } from '../../shared/browser/questions.ts'

/** `wish` completes "This site wants to". */
export const FEATURES: Record<SiteFeature, { name: string; wish: string; icon: LucideIcon }> = {
  camera: { name: 'Camera', wish: 'use your camera', icon: Camera },
  microphone: { name: 'Microphone', wish: 'use your microphone', icon: Mic },
  location: { name: 'Location', wish: 'know your location', icon: MapPin },
  notifications: { name: 'Notifications', wish: 'send you notifications', icon: Bell },
  clipboard: { name: 'Clipboard', wish: 'read what you have copied', icon: Clipboard },
  popups: { name: 'Pop-ups', wish: 'open pop-ups', icon: AppWindow },
}

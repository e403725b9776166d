export const libraryCommands = {}

export interface LibraryResults {}

export interface LibraryState {}

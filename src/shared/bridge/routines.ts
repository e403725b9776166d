export const routineCommands = {}

export interface RoutineResults {}

export interface RoutinesState {}

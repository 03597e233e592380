// What the generated bindings call, to move values in and out of WebAssembly's memory.
import { refuse } from './errors.js';
import type { Heap } from './heap.js';

/** `[x, y, z]`, or any object with those three, such as a vector of three.js or Babylon.js. */
export type Vector =
  ArrayLike<number> | { readonly x: number; readonly y: number; readonly z: number };

/** 16 numbers, with the translation in elements 12, 13 and 14, as in WebGL and both engines. */
export type Matrix = ArrayLike<number>;

/** A struct as it is read back, with every field there. */
export type Complete<T> = { [Key in keyof T]-?: Exclude<T[Key], undefined> };

export function requireObject(value: unknown, what: string): void {
  if (typeof value !== 'object' || value === null) refuse(`${what} must be an object`);
}

export function refuseField(what: string, key: string): never {
  refuse(`${what} has no field named ${key}`);
}

export function whole(value: number, what: string): number {
  if (!Number.isInteger(value) || value >= 2 ** 32 || value < -(2 ** 31)) {
    refuse(`${what} must be a whole number of 32 bits`);
  }
  return value;
}

export function valueOf(names: readonly string[], name: string, what: string): number {
  const value = names.indexOf(name);
  if (value < 0) refuse(`${what} is '${name}', but must be one of ${names.join(', ')}`);
  return value;
}

export function bitsOf(names: readonly string[], chosen: readonly string[], what: string): number {
  if (typeof chosen?.reduce !== 'function') refuse(`${what} must be an array`);
  return chosen.reduce((bits, name) => bits | (1 << valueOf(names, name, what)), 0);
}

export function namesIn<Name>(names: readonly Name[], bits: number): Name[] {
  return names.filter((_, value) => bits & (1 << value));
}

export function writeSize(heap: Heap, at: number, size: number, what: string): void {
  if (!Number.isSafeInteger(size) || size < 0) refuse(`${what} must be a whole number of bytes`);
  heap.view.setBigUint64(at, BigInt(size), true);
}

export function readSize(heap: Heap, at: number): number {
  const high = heap.word(at + 4);
  return high === 0 ? heap.word(at) : heap.word(at) + high * 2 ** 32;
}

export function writeFloats(
  heap: Heap,
  at: number,
  count: number,
  from: ArrayLike<number>,
  what: string,
): void {
  if (from?.length !== count) refuse(`${what} must be an array of ${count} numbers`);
  heap.floats.set(from, at >> 2);
}

export function readFloats(heap: Heap, at: number, count: number): number[] {
  return [...heap.floats.subarray(at >> 2, (at >> 2) + count)];
}

export function writeVector(heap: Heap, at: number, from: Vector, what: string): void {
  requireObject(from, what);
  const { doubles } = heap;
  if ('x' in from) {
    doubles[at >> 3] = from.x;
    doubles[(at >> 3) + 1] = from.y;
    doubles[(at >> 3) + 2] = from.z;
  } else {
    if (from.length !== 3) refuse(`${what} must be [x, y, z] or { x, y, z }`);
    doubles.set(from, at >> 3);
  }
}

export function readVector(heap: Heap, at: number): number[] {
  return [...heap.doubles.subarray(at >> 3, (at >> 3) + 3)];
}

export function writeMatrix(heap: Heap, at: number, from: Matrix, what: string): void {
  if (from?.length !== 16) refuse(`${what} must be an array of 16 numbers`);
  heap.doubles.set(from, at >> 3);
}

export function readMatrix(heap: Heap, at: number): number[] {
  return [...heap.doubles.subarray(at >> 3, (at >> 3) + 16)];
}

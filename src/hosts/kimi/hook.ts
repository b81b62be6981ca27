export { followEvent as hook } from '../startup/events.js';

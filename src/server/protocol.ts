// What the server adds to LSP. The extension imports this file, so it imports nothing.

/** Takes a document and a position. Gives the rendered `text` and its `language`, or null. */
export const previewRequest = 'terradelve/preview';
/** Takes a document and a position. Gives a workspace edit. */
export const jsonencodeRequest = 'terradelve/convertToJsonencode';
/** Takes the `text`. Gives a string. */
export const hclToJsonRequest = 'terradelve/hclToJson';
/** Ends the `trusted: false` of the initialization options, under which the server does not run git. */
export const trustNotification = 'terradelve/didGrantTrust';

export const jsonLd = (data) => `<script type="application/ld+json">${JSON.stringify(data)}</script>`;

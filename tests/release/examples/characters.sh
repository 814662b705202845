curl -H "Authorization: Bearer $TOKEN" "${API}characters"

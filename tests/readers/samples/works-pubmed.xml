<?xml version="1.0" encoding="UTF-8"?>
<PubmedArticleSet>
<PubmedArticle>
  <MedlineCitation><PMID>90000001</PMID><Article>
    <Journal><JournalIssue><PubDate><Year>2021</Year></PubDate></JournalIssue><Title>Urban Weather</Title></Journal>
    <ArticleTitle>Shade trees cool Zürich's streets</ArticleTitle>
    <Abstract><AbstractText>Lime trees lowered the air temperature by 2 °C,
and façades stayed cooler all afternoon.</AbstractText></Abstract>
    <AuthorList><Author><LastName>Müller</LastName><ForeName>Anna</ForeName></Author><Author><LastName>Okafor</LastName><ForeName>Ben</ForeName></Author></AuthorList>
  </Article></MedlineCitation>
  <PubmedData>
    <ReferenceList><Reference><ArticleIdList><ArticleId IdType="doi">10.5555/cited</ArticleId></ArticleIdList></Reference></ReferenceList>
    <ArticleIdList><ArticleId IdType="doi">10.5555/shade.1</ArticleId></ArticleIdList>
  </PubmedData>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation><PMID>90000002</PMID><Article>
    <Journal><JournalIssue><PubDate><Year>2019</Year></PubDate></JournalIssue><Title>Roof Letters</Title></Journal>
    <ArticleTitle>Green roofs, <i>rain</i> and runoff</ArticleTitle>
    <Abstract><AbstractText>Sedum roofs held back 60% of the summer rain on twelve garages.</AbstractText></Abstract>
    <AuthorList><Author><LastName>Silva</LastName><ForeName>Inês</ForeName></Author></AuthorList>
  </Article></MedlineCitation>
  <PubmedData>
    <ReferenceList><Reference><ArticleIdList><ArticleId IdType="doi">10.5555/cited</ArticleId></ArticleIdList></Reference></ReferenceList>
    <ArticleIdList><ArticleId IdType="doi">10.5555/roof.2</ArticleId></ArticleIdList>
  </PubmedData>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation><PMID>90000003</PMID><Article>
    <Journal><JournalIssue><PubDate><Year>2023</Year></PubDate></JournalIssue><Title>Urban Weather</Title></Journal>
    <ArticleTitle>Night winds in courtyards</ArticleTitle>
    <AuthorList><Author><LastName>Tanaka</LastName><ForeName>Ren</ForeName></Author></AuthorList>
  </Article></MedlineCitation>
  <PubmedData>
    <ReferenceList><Reference><ArticleIdList><ArticleId IdType="doi">10.5555/cited</ArticleId></ArticleIdList></Reference></ReferenceList>
    <ArticleIdList><ArticleId IdType="doi">10.5555/wind.3</ArticleId></ArticleIdList>
  </PubmedData>
</PubmedArticle>
</PubmedArticleSet>
